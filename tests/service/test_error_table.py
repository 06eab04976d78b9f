import re
from pathlib import Path

from maxgrad.contract.codes import Code
from maxgrad_service.error_table import error_table

ROOT = Path(__file__).parents[2]


def test_the_table_of_errors_in_the_docs_is_fresh():
    assert (ROOT / "docs" / "errors.md").read_text() == error_table(), "run 'make openapi'"


def test_the_source_raises_every_code_of_the_catalogue_and_no_other():
    files = (path for part in ("core", "service", "worker") for path in (ROOT / part).rglob("*.py"))
    source = "".join(path.read_text() for path in files)

    assert set(re.findall(r"\bCode\.([A-Z_]+)", source)) == {code.name for code in Code}
    assert not re.findall(r'MaxgradError\(\s*"\w+"', source)
