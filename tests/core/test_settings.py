from functools import partial
from pathlib import Path

import pytest

from maxgrad.contract.errors import MaxgradError
from maxgrad.settings import Settings, load_settings
from maxgrad.support.scratch import temporary_folder
from maxgrad_service import server
from maxgrad_worker import process

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize(
    ("text", "roots"), [("/a, /b,", ["/a", "/b"]), ('["/a,b"]', ["/a,b"]), ("7", ["7"]), ("", [])]
)
def test_a_list_is_comma_separated_or_json(monkeypatch, text, roots):
    monkeypatch.setenv("MAXGRAD_DATA_ROOTS", text)
    assert load_settings().data_roots == roots


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("MAXGRAD_MAX_UPLOAD_BYTES", "plenty"),
        ("MAXGRAD_PUBLIC_URL", "teach.example"),
        ("MAXGRAD_TRUSTED_HOSTS", "api,https://teach.example"),
        ("MAXGRAD_CORS_ORIGINS", "lms.example"),
        ("MAXGRAD_CORS_ORIGINS", "https://lms.example/"),
        ("MAXGRAD_HOME", "~no-such-user/maxgrad"),
    ],
)
def test_a_faulty_value_is_named_by_its_variable(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(MaxgradError, match=name):
        load_settings()


@pytest.mark.parametrize("start", [partial(server.serve, listener=-1), process.work])
@pytest.mark.parametrize("faulty", [{"fetch_hosts": ["http://a.internal"]}, {"home": __file__}])
def test_a_role_does_not_start_on_a_setting_that_would_fail_in_use(monkeypatch, start, faulty):
    for role in (server, process):
        monkeypatch.setattr(role, "log_as_json", lambda _: None)
    with pytest.raises(MaxgradError, match=f"MAXGRAD_{next(iter(faulty)).upper()}"):
        start(Settings(**faulty))


def test_the_library_explains_an_unusable_home():
    with pytest.raises(MaxgradError, match="MAXGRAD_HOME"), temporary_folder(Path(__file__)):
        pass


def test_every_setting_is_in_the_manual():
    manual = "".join((DOCS / page).read_text() for page in ("operations.md", "datasets.md"))
    assert [name for name in Settings.model_fields if f"{name.upper()}`" not in manual] == []
