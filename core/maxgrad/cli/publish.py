"""`maxgrad publish`"""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from maxgrad.cli.options import job_named

if TYPE_CHECKING:
    from maxgrad.contract.base import Notice

_FIELDS = {
    "title": ("guide", "title"),
    "exam_size": ("exam", "size"),
    "pass_mark": ("exam", "pass_mark"),
    "class_pass_mark": ("exam", "class_pass_mark"),
    "attempts": ("exam", "attempts"),
    "critical": ("exam", "critical"),
    "valid_days": ("exam", "valid_days"),
    "review": ("exam", "review"),
}


@click.command()
@click.argument("source", metavar="JOB_OR_DATASET")
@click.option("--title", help="What learners see first.")
@click.option(
    "--tutor", type=click.Choice(["adaptive", "fixed", "random"]), help="Default: adaptive."
)
@click.option("--feedback", type=click.Choice(["full", "label"]), help="Default: full.")
@click.option("--max-practice", type=int, help="The most practice images in a session.")
@click.option("--exam-size", type=int, help="A fixed length. Default: until the verdict is clear.")
@click.option("--pass-mark", type=float, help="From 0 to 1. Default: 0.8.")
@click.option("--class-pass-mark", type=float, help="A mark that each class must reach too.")
@click.option("--attempts", type=int, help="Default: 3 exams for each learner.")
@click.option(
    "--critical",
    multiple=True,
    callback=lambda _context, _option, names: list(names) or None,
    metavar="CLASS",
    help="A class that must reach the pass mark on its own. Repeat it.",
)
@click.option("--valid-days", type=int, help="How long a pass lasts. Default: for ever.")
@click.option(
    "--review/--no-review",
    default=None,
    help="Show a learner the exam's answers after their last attempt. Default: no.",
)
@click.option("--callback-url", metavar="URL", help="Is told of each finished session.")
@click.option("--return-url", metavar="URL", help="Is offered to the learner at the end.")
@click.option(
    "--request",
    "request_file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A JSON file with more fields of POST /courses, such as 'guide' or 'study'.",
)
@click.option(
    "--learner",
    "learners",
    multiple=True,
    metavar="ID",
    help="Make personal links instead of a shared one. Repeat it.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the course and its links as JSON.")
@click.option(
    "--server",
    metavar="URL",
    default="http://127.0.0.1:8000",
    show_default=True,
    help="The key is read from MAXGRAD_API_KEY.",
)
def publish(
    source: str,
    request_file: Path | None,
    learners: tuple[str, ...],
    as_json: bool,
    server: str,
    **options: Any,
) -> None:
    """Publish a lesson as a course, and print the link for its learners.

    JOB_OR_DATASET is a job's id or URL, or a dataset to run a job on first.
    """
    from maxgrad.client import Client

    fields = _fields(request_file, options, learners)
    server, job_id = job_named(source, server) or (server, "")
    with Client(server) as client:
        job_id = job_id or client.wait(client.submit(source).id, progress=True).id
        course_id = client.publish(job_id, wait=False, **fields).id
        click.echo(f"Preparing course {course_id} of job {job_id}", err=True)
        course = client.wait_for_course(course_id)
        sessions = [client.start_session(course.id, learner, resume=True) for learner in learners]
        link = None if sessions else client.create_link(course.id)
    _warn([*course.warnings, *(link or sessions[0]).warnings])
    if as_json:
        urls = {session.learner: session.url for session in sessions}
        shown = {
            "course": course.model_dump(mode="json"),
            "url": link and link.url,
            "learners": urls,
        }
        click.echo(json.dumps(shown, indent=2))
        return
    for name, url in [("Link", link.url)] if link else [(it.learner, it.url) for it in sessions]:
        click.echo(f"{name}: {url}")
    click.echo(f"Roster: {server.rstrip('/')}/#/courses/{course.id}")


def _fields(
    file: Path | None, options: dict[str, Any], learners: tuple[str, ...]
) -> dict[str, Any]:
    """Checked here too, so that a typo is found before a job is run."""
    from maxgrad.contract.course import CourseRequest
    from maxgrad.contract.course_session import SessionRequest
    from maxgrad.contract.parsing import parse_json

    try:
        fields = {**json.loads(file.read_bytes())} if file else {}
        for name, value in options.items():
            if value is not None and name in _FIELDS:
                part, field = _FIELDS[name]
                fields[part] = {**(fields.get(part) or {}), field: value}
            elif value is not None:
                fields[name] = value
    except (ValueError, TypeError, RecursionError) as fault:
        detail = f"{file} must hold one JSON object, like the body of POST /courses ({fault})."
        raise click.BadParameter(detail, param_hint="--request") from None
    fields.pop("job", None)
    parse_json(CourseRequest, json.dumps({"job": "checked later", **fields}).encode())
    for learner in learners:
        parse_json(SessionRequest, json.dumps({"learner": learner}).encode())
    return fields


def _warn(warnings: list["Notice"]) -> None:
    for warning in warnings:
        click.echo(f"Warning: {warning.detail}", err=True)
