"""What the person who makes a lesson does on the web page."""

import io
import zipfile

import httpx

from maxgrad.datasets.demo import draw_moths
from rigs.pictures import write_classes
from rigs.processes import PATIENCE, eventually
from tests.browser.learner import button, expect

DESKTOP = {"width": 1280, "height": 800}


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


def follow(page, control):
    """Press a control that starts another job, and wait for that job's lesson."""
    before = page.url
    control.click()
    expect(page).not_to_have_url(before)
    expect(page.locator(".colophon code")).to_have_text(
        page.url.rpartition("/")[2], timeout=PATIENCE * 1000
    )


def api_of(service, key=None):
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    return httpx.Client(base_url=service.url, headers=headers, timeout=PATIENCE)


def finished_job(service, name, api, classes=("red", "blue"), per_class=20, **request):
    """The id of a job on a folder of tiles, which is drawn if it is not there yet."""
    folder = service.data_root / name
    if not folder.exists():
        write_classes(folder, per_class, classes)
    request = {"dataset": {"uri": str(folder)}, "teacher": {"budget": 4}, **request}
    job = api.post("/teach", json=request).raise_for_status().json()["id"]
    eventually(lambda: api.get(f"/jobs/{job}").json()["finished_at"])
    return job


def ready_course(api, job, **request):
    course = api.post("/courses", json={"job": job, **request}).raise_for_status().json()["id"]
    eventually(lambda: api.get(f"/courses/{course}").json()["status"] != "preparing")
    return course


def always_right(label, image):
    return label


def red_as_blue(label, image):
    return "blue" if label == "red" else label


def open_tab(page, name):
    page.get_by_label("Course", exact=True).get_by_role("link", name=name).click()


def roster_row(page, name):
    return page.get_by_label("Roster").get_by_role("row").filter(has_text=name)


def take_course(api, course, name, answer=always_right, **request):
    """A scripted learner, who is told each image's folder. Returns their finished session."""
    request = {"learner": name, "name": name, **request}
    session = api.post(f"/courses/{course}/sessions", json=request).raise_for_status().json()
    return finish_session(api, session["id"], answer)


def finish_session(api, id, answer=always_right):
    session = api.get(f"/sessions/{id}").json()
    while step := session["step"]:
        given = {"step": step["number"], "answer": answer(step["id"].split("/")[-2], step["id"])}
        reply = api.post(f"/sessions/{session['id']}/answers", json=given)
        session = reply.raise_for_status().json()["session"]
    return session
