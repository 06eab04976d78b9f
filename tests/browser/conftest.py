import shutil
from urllib.parse import unquote

import pytest
from werkzeug.wrappers import Response

from maxgrad.exports import export
from rigs.bundles import make_bundle
from rigs.processes import RedisServer
from rigs.school import School
from tests.browser.author import api_of
from tests.browser.classroom import serving
from tests.browser.learner import WITH_OWN_CLOCK
from tests.core.exports.tools import lacking, python_module

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]


@pytest.fixture(scope="package")
def browser():
    # The shell comes first: it starts no window of its own, which halves the tests' work.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None) or lacking(
        "needs Chromium on PATH"
    )
    api = python_module("playwright.sync_api")
    api.expect.set_options(timeout=30_000)
    with api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    """Fails its test on a script error, a breach of the content policy or an alert."""
    context = browser.new_context(viewport={"width": 1280, "height": 800}, reduced_motion="reduce")
    page = context.new_page()
    faults = []

    def on_dialog(dialog):
        if dialog.type != "confirm":
            faults.append(f"{dialog.type}: {dialog.message}")
        dialog.accept()

    page.on("dialog", on_dialog)
    page.on("pageerror", faults.append)
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    yield page
    context.close()
    assert faults == []


@pytest.fixture(scope="module")
def api(service):
    return api_of(service)


@pytest.fixture
def own_clock(page):
    page.context.clock.install()
    WITH_OWN_CLOCK.add(page.context)


@pytest.fixture
def open_lesson(page, tmp_path):
    """Opens a made-up lesson as the offline file, and returns its bundle."""

    def open_(*classes, **shape):
        bundle = make_bundle(tmp_path, *classes, **shape)
        (tmp_path / "lesson.html").write_bytes(export(bundle, "html"))
        page.context.set_offline(True)
        page.goto((tmp_path / "lesson.html").as_uri())
        return bundle

    return open_


@pytest.fixture(scope="package")
def framing_site():
    """Another site, whose page frames the address in its query."""

    def app(environ, start_response):
        frame = f'<iframe src="{unquote(environ["QUERY_STRING"])}" width="900" height="700">'
        return Response(frame, mimetype="text/html")(environ, start_response)

    with serving(app) as port:
        yield f"http://localhost:{port}"


@pytest.fixture(scope="package")
def classroom(tmp_path_factory, framing_site):
    folder = tmp_path_factory.mktemp("school")
    with RedisServer(folder / "redis") as redis:
        school = School(folder, redis.url, frame_ancestors=[framing_site])
        with serving(school.app) as port:
            school.url = f"http://127.0.0.1:{port}"
            yield school
        school.close()
