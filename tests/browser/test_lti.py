"""A launch inside a platform's frame, in a real browser."""

from urllib.parse import urlencode

from tests.lti.lms import running_lms
from tests.lti.test_lti import connect, course, owner, tool  # noqa: F401 (fixtures)


def framed(page, lms, course_id):
    page.goto(f"{lms.url}/frame?{urlencode({'url': lms.activity(course=course_id)})}")
    return page.frame_locator("iframe")


def test_a_learner_is_launched_into_the_course_inside_the_frame(page, owner, course):  # noqa: F811
    with running_lms() as lms:
        connect(lms, owner)
        framed(page, lms, course).get_by_role("heading", name="<img src=x").wait_for()

    assert "/learn/" in page.frames[1].url


def test_a_frame_that_keeps_no_cookie_offers_a_new_window(page, owner, course):  # noqa: F811
    with running_lms("localhost") as lms:
        connect(lms, owner)
        with page.context.expect_page() as opened:
            framed(page, lms, course).get_by_role("link", name="Open in a new window").click()
        opened.value.get_by_role("heading", name="<img src=x").wait_for()

    assert "/learn/" in opened.value.url
