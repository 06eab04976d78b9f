"""Pictures that need the owner's word: their scale, and text that may be burned into them."""

import numpy as np
from pydicom import uid

from tests.browser.author import follow, shown_job, submit_reference
from tests.browser.learner import assert_accessible, button, downloaded, expect
from tests.core.datasets.samples import write
from tests.core.pictures.test_dicom import saved, scan


def test_scans_that_may_show_a_name_are_looked_at_and_their_scale_is_set(page, service):
    noise = np.random.default_rng(0)
    files = {
        f"{name}/{number}.dcm": saved(
            scan(
                noise.integers(low, low + 1000, (32, 32), dtype=np.uint16),
                SOPClassUID=uid.CTImageStorage if number > 0 else uid.UltrasoundImageStorage,
            )
        )
        for name, low in [("dim", 0), ("bright", 3000)]
        for number in range(6)
    }
    write(service.data_root / "scans", files)
    page.goto(service.url)
    page.get_by_text("More options").click()
    page.get_by_label("Black and white at").fill("100 to 4000")
    submit_reference(page, service.data_root / "scans")
    expect(page.locator(".dataset")).to_contain_text("100 is black and 4,000 is white")
    page.locator(".downloads [value=html]").click()
    expect(page.get_by_role("alert")).to_contain_text("press “Look at them” first")

    button(page, "Look at them").click()
    dialog = page.get_by_role("dialog")
    expect(dialog.locator("img")).to_have_count(2)
    button(dialog, "Strike dim/0.dcm").click()
    assert_accessible(page)
    page.get_by_label("I have looked").check()
    follow(page, button(page, "Allow them"))

    found = shown_job(page)["result"]["dataset"]["burned_in_text"]
    assert (found["ids"], found["allowed"]) == (["bright/0.dcm"], True)
    assert downloaded(page, page.locator(".downloads [value=html]")).path().stat().st_size
