"""URLs made fit to show: user info and queries often hold credentials."""

import re

_HOST = r"(?:[\w.-]+\.[a-z]{2,}|[\d.]{7,15}|localhost|\[[\w:.]+\])(?::\d+)?|[\w.-]+:\d+"
_USER_INFO = "|".join(
    (
        # A password with an unescaped `/`, `?` or `#` can read as a port or a host, and a path.
        # It is known by the host that follows it, short of a query: `/a@2x.png` stays a path.
        rf"[^/?#:\[]*:(?:(?!\?[\w.-]+=).)*@(?=(?:{_HOST})/)",
        r"[^/?#:@\[]*:(?!\d*(?:[/?#]|$))[^@/?#]*[/?#][^@]*@",  # one that cannot be a port
        r"[^/?#]*@",
    )
)
_URL = re.compile(rf"([a-z][a-z0-9+.-]{{0,20}}://)(?:{_USER_INFO})?([^?#]*)", re.IGNORECASE)
_URL_IN_TEXT = re.compile(r"[a-z][a-z0-9+.-]{0,20}://[^\s\"<>]+", re.IGNORECASE)
_CLOSING_MARKS = "'),.;:]"


def redact(uri: str) -> str:
    """The URI without user info, query or fragment. A plain path is returned as it is."""
    if uri[:5].lower() == "data:":
        return "data:"
    url = _URL.match(uri.lstrip())
    return url[1] + url[2] if url else uri


def redact_text(text: str) -> str:
    """The text with every URL in it redacted."""

    def replace(match: re.Match[str]) -> str:
        url = match[0].rstrip(_CLOSING_MARKS)
        return redact(url) + match[0][len(url) :]

    return _URL_IN_TEXT.sub(replace, text)
