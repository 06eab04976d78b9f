import pytest

from rigs.bundles import AWKWARD, HOSTILE, make_bundle


@pytest.fixture(scope="session")
def plain(tmp_path_factory):
    return make_bundle(tmp_path_factory.mktemp("plain"), taught=12)


@pytest.fixture(scope="session")
def hostile(tmp_path_factory):
    """Each class is taught once and asked once."""
    return make_bundle(tmp_path_factory.mktemp("hostile"), HOSTILE + AWKWARD, 10, 10)
