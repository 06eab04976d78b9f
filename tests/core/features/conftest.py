import copy

import pytest

from maxgrad.features.models import Models
from maxgrad.settings import load_settings


@pytest.fixture(scope="session")
def loaded():
    return Models(load_settings(device="cpu", cache_bytes=0))


@pytest.fixture
def models_with(loaded, tmp_path):
    """The loaded networks under other settings, with a cache that starts empty."""

    def make(**settings):
        models = copy.copy(loaded)
        models.settings = load_settings(home=tmp_path / "home", **settings)
        return models

    return make
