"""`maxgrad demo`"""

import csv
import io
import os
import shlex
import signal
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from maxgrad.client import Client

_LOCAL_ONLY = (
    "REDIS_URL",
    "DATABASE_URL",
    "STORE",
    "API_KEYS",
    "API_KEY",
    "PUBLIC_URL",
    "TRUSTED_HOSTS",
)
_SLIPS_EVERY = 15  # steps, for the scripted learner


@click.command()
@click.argument("dataset", default="demo:moths")
@click.option("--out", default="out/demo", type=click.Path(file_okay=False, path_type=Path))
def demo(dataset: str, out: Path) -> None:
    """Start everything, teach DATASET over HTTP, take it as a course, and stop."""
    from maxgrad.bundle import copy_bundle
    from maxgrad.cli.printing import print_result
    from maxgrad.cli.roles import settings_for_children
    from maxgrad.client import Client
    from maxgrad.exports import EXPORTS
    from maxgrad.launcher.embedded_redis import find_server
    from maxgrad.launcher.stack import running_stack
    from maxgrad.settings import load_settings
    from maxgrad.support.progress_bar import progress_bar

    roots = []
    if ":" not in dataset or Path(dataset).exists():
        path = Path(dataset).expanduser().resolve()
        if not path.exists():
            raise click.BadParameter(f"{dataset} does not exist.", param_hint="DATASET")
        dataset, roots = str(path), [str(path if path.is_dir() else path.parent)]
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    os.environ["PATH"] += f"{os.pathsep}{find_server(load_settings().home).parent}"

    # A home of its own: the demo runs beside a real service, and leaves no job behind.
    with tempfile.TemporaryDirectory(prefix="maxgrad-demo-") as home:
        for name in _LOCAL_ONLY:
            os.environ.pop(f"MAXGRAD_{name}", None)
        os.environ.update(MAXGRAD_HOME=home, MAXGRAD_LOG_LEVEL="WARNING")
        with (
            running_stack(settings_for_children(roots), "127.0.0.1", 0, workers=None) as stack,
            Client(stack.url) as client,
        ):
            stack.await_api()
            click.echo(f'POST {stack.url}/teach {{"dataset": {{"uri": "{dataset}"}}}}')
            job_id = client.submit(dataset, upload=False).id
            click.echo(f"GET  {stack.url}/jobs/{job_id}")
            with progress_bar() as show:

                def watch(stage: str, done: int, total: int) -> None:
                    stack.revive()
                    show(stage, done, total)

                client.wait(job_id, progress=watch)
            print_result(copy_bundle(client.bundle(job_id), out))
            click.echo()
            for title, format in (("Contact sheet", "sheet"), ("Take the lesson", "html")):
                file = out / EXPORTS[format].filename
                file.write_bytes(client.export(job_id, format))
                click.echo(f"{title}: {file}")
            _take_as_a_course(client, stack.url, job_id)
    click.echo(
        "\nThat service has stopped. To take the course yourself, run 'maxgrad up', and then in "
        f"another terminal:\n  maxgrad publish {shlex.quote(dataset)}\n"
        "Open the link that it prints."
    )


def _take_as_a_course(client: "Client", url: str, job_id: str) -> None:
    """The script is no model of a person: it looks each label up, and slips now and then."""
    from maxgrad.client import RequestRefused

    click.echo(f'\nPOST {url}/courses {{"job": "{job_id}"}}')
    try:
        course = client.publish(job_id)
    except RequestRefused as refusal:
        click.echo(f"No course: {refusal.detail}")
        return
    for warning in course.warnings:
        click.echo(f"Warning: {warning.detail}")
    click.echo(f"A link for learners: {client.create_link(course.id).url}")

    table = io.StringIO(client.export(job_id, "labels").decode("utf-8-sig"), newline="")
    labels = {row["id"]: row["label"] for row in csv.DictReader(table)}
    session = client.session(client.start_session(course.id, "scripted-learner").id)
    while step := session.step:
        label = labels.get(step.id or "")
        place = session.classes.index(label) if label in session.classes else 0
        answer = session.classes[place - (step.number % _SLIPS_EVERY == 0)]
        session = client.answer(session.id, step.number, answer).session

    click.echo(f"GET  {url}/courses/{course.id}/learners")
    for learner in client.learners(course.id):
        if result := learner.result:
            low, high = result.interval
            click.echo(
                f"{learner.learner}: {learner.status}, with {result.right} of {result.asked} in "
                f"the exam ({low:.0%} to {high:.0%}), "
                f"after {learner.answers - result.asked} practice images"
            )
