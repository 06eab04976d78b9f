from pathlib import Path

import pytest

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("needs the public test data in ../shared/data, which is not distributed")
    return SHARED_DATA


@pytest.fixture(scope="session", autouse=True)
def private_home(tmp_path_factory):
    """No test reads or writes the user's own MAXGRAD_HOME."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MAXGRAD_HOME", str(tmp_path_factory.mktemp("home")))
        yield
