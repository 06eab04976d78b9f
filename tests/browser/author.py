"""What the person who makes a lesson does on the web page."""

import io
import zipfile

import httpx

from maxgrad.datasets.demo import draw_moths
from tests.browser.learner import button, expect
from tests.processes import PATIENCE


def moth_archive(folder):
    """Four classes of five, and one file that is no picture."""
    draw_moths(folder, per_species=5)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for path in sorted(folder.rglob("*.jpg")):
            archive.write(path, path.relative_to(folder))
        archive.writestr(f"{path.parent.name}/torn.jpg", "not a picture")
    return {"name": "my moths.zip", "mimeType": "application/zip", "buffer": content.getvalue()}


def submit_reference(page, reference):
    page.get_by_label("Or a path or URL").fill(str(reference))
    button(page, "Make the lesson").click()


def wait_for_the_set(page):
    expect(page.get_by_role("link", name="Take the lesson")).to_be_visible(timeout=PATIENCE * 1000)


def shown_job(page, **headers):
    """The job whose link is in the address bar, as the API gives it."""
    return httpx.get(page.url.replace("/#/", "/"), headers=headers).raise_for_status().json()
