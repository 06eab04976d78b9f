"""`maxgrad push`"""

import re

import click

from maxgrad.cli.export import bundle_of, server_option


@click.group()
def push() -> None:
    """Put a lesson or gold tasks into another platform."""


@push.command("label-studio")
@click.argument("source", metavar="JOB_OR_COURSE")
@click.option("--url", envvar="LABEL_STUDIO_URL", show_envvar=True, help="The Label Studio server.")
@click.option("--api-key", required=True, envvar="LABEL_STUDIO_API_KEY", show_envvar=True)
@click.option("--title", help="The new project's title.")
@click.option("--language", metavar="TAG", help="Of the new project's words, such as es or ar.")
@click.option("--project", metavar="N", help="A working project to watch: its number or its URL.")
@click.option("--gold", type=int, metavar="N", help="How many gold tasks that project is to have.")
@click.option("--keep-order", is_flag=True, help="Do not switch that project to random sampling.")
@server_option
def label_studio(
    source: str,
    url: str | None,
    api_key: str,
    title: str | None,
    language: str | None,
    project: str | None,
    gold: int | None,
    keep_order: bool,
    server: str,
) -> None:
    """Make a project of a job's lesson, or with --project, check a course's learners in theirs.

    JOB_OR_COURSE is an id or a URL. A folder from 'maxgrad teach --out' stands for a job.
    """
    if not url and (project is None or project.isdecimal()):
        raise click.UsageError("Give Label Studio's address as --url.")
    if project is not None:
        project = (
            f"{url and url.rstrip('/')}/projects/{project}" if project.isdecimal() else project
        )
        _watch(source, server, project, api_key, gold, keep_order)
    elif gold is not None:
        raise click.UsageError("Gold tasks go into a working project. Name it with --project.")
    else:
        from maxgrad.exports import label_studio_push

        with bundle_of(source, server) as bundle:
            click.echo(label_studio_push.push(bundle, url or "", api_key, title, language))


def _watch(
    course: str, server: str, project: str, token: str, gold: int | None, keep_order: bool
) -> None:
    from maxgrad.client import Client

    if not (named := re.fullmatch(r"(?:(https?://[^#]+?)(?:/?#)?/courses/)?(\w+)/?", course)):
        raise click.UsageError("With --project, give a course's id or its URL.")
    with Client(named[1] or server) as client:
        watch = client.watch(named[2], project, token)
        click.echo(f"Watching {watch.url} ({watch.title})")
        if gold:
            receipt = client.add_gold(named[2], watch.id, count=gold, keep_order=keep_order)
            click.echo(f"Added {receipt.added} gold tasks. It has {receipt.watch.gold_tasks}.")
            for warning in receipt.warnings:
                click.echo(f"Warning: {warning.detail}", err=True)
