import json

import pytest

from maxgrad.bundle import open_bundle
from maxgrad.contract.errors import MaxgradError
from rigs.service import write_bundle


def test_a_bundles_urls_never_lead_out_of_it(tmp_path):
    bundle = open_bundle(write_bundle(tmp_path / "bundle"))
    (tmp_path / "secret").write_text("secret")
    (tmp_path / "bundle/images/link.png").symlink_to(tmp_path / "secret")

    assert bundle.read_image(bundle.result.teaching_set[0].image_url).startswith(b"\x89PNG")
    for url in ("../secret", str(tmp_path / "secret"), "images/link.png"):
        with pytest.raises(MaxgradError):
            bundle.read_image(url)


@pytest.mark.parametrize(
    ("change", "code"), [({"format_version": 3}, "newer_format"), ({"quiz": 1}, "bad_bundle")]
)
def test_a_newer_or_damaged_bundle_is_refused_by_name(tmp_path, change, code):
    file = write_bundle(tmp_path) / "result.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | change))

    with pytest.raises(MaxgradError) as caught:
        open_bundle(tmp_path)
    assert caught.value.code == code
