"""The few pages that a learning platform shows in its own frames. They need no script."""

from pathlib import Path
from typing import Any

from flask import Response
from jinja2 import Environment, FileSystemLoader, StrictUndefined

FOLDER = Path(__file__).parent

_TEMPLATES = Environment(
    loader=FileSystemLoader(FOLDER / "templates"), autoescape=True, undefined=StrictUndefined
)
# Any site may frame them: each is the answer to one signed launch, or holds nothing private.
_POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; base-uri 'none'"


def render(name: str, title: str, origin: str, status: int = 200, **values: Any) -> Response:
    html = _TEMPLATES.get_template(f"{name}.html").render(title=title, origin=origin, **values)
    return Response(html, status, {"Content-Security-Policy": _POLICY}, mimetype="text/html")
