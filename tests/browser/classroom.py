"""A learner in a browser, on the real app with made-up banks. See the fixture `classroom`."""

import threading
from contextlib import contextmanager

from werkzeug.serving import make_server

from rigs.school import right
from tests.browser.learner import button, press, ready, skip_introductions

BANK = {"classes": ("Monarch", "Queen"), "lesson": 2}


@contextmanager
def serving(app):
    """Gives the port."""
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield server.port
    server.shutdown()


def publish(school, bank=None, **fields):
    return school.publish(BANK | (bank or {}), **{"exam": {"size": 2, "attempts": 2}, **fields})


def personal_url(school, learner):
    return f"{school.url}/learn/{learner.opened['id']}#token={learner.opened['token']}"


def shown_image(school, source):
    """The class and the number of a step's image, which only the owner can ask for."""
    state = school.owner.get(f"/sessions/{source.split('/')[4]}").json
    label, _, number = state["step"]["id"].removesuffix(".png").partition("/")
    return label, int(number), state["classes"]


def asked(screen, school):
    skip_introductions(screen)
    return shown_image(school, screen.locator(".stage img").first.get_attribute("src"))


def answer(screen, school, choose=right):
    label, _, classes = asked(screen, school)
    press(screen, choose(label, classes))


def take_exam(screen, school, choose=right):
    press(screen, "Start the exam")
    while not screen.locator(".outcome").count():
        answer(screen, school, choose)
        ready(screen)


def join(page, url, name, own_device=False):
    page.goto(url)
    page.get_by_label("Your name").fill(name)
    page.get_by_label("This is my own device").set_checked(own_device)
    button(page, "Start").click()


def roster(school, course):
    return school.read(course, "learners")["learners"]
