from pathlib import Path

import pytest

from maxgrad.contract.errors import MaxgradError
from maxgrad.settings import Settings, load_settings

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize(
    ("text", "roots"), [("/a, /b,", ["/a", "/b"]), ('["/a,b"]', ["/a,b"]), ("7", ["7"]), ("", [])]
)
def test_a_list_is_comma_separated_or_json(monkeypatch, text, roots):
    monkeypatch.setenv("MAXGRAD_DATA_ROOTS", text)
    assert load_settings().data_roots == roots


def test_a_faulty_value_is_named_by_its_variable(monkeypatch):
    monkeypatch.setenv("MAXGRAD_MAX_UPLOAD_BYTES", "plenty")
    with pytest.raises(MaxgradError, match="MAXGRAD_MAX_UPLOAD_BYTES"):
        load_settings()


def test_every_setting_is_in_the_manual():
    manual = "".join((DOCS / page).read_text() for page in ("operations.md", "datasets.md"))
    assert [name for name in Settings.model_fields if f"{name.upper()}`" not in manual] == []
