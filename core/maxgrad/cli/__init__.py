"""The `maxgrad` command. Each command imports what it needs as it runs, so that help is quick."""

import json
from typing import Any

import click

from maxgrad.cli.backup import backup, restore
from maxgrad.cli.demo import demo
from maxgrad.cli.export import export
from maxgrad.cli.inspect import inspect
from maxgrad.cli.publish import publish
from maxgrad.cli.push import push
from maxgrad.cli.roles import serve, up, webhook_secret, worker
from maxgrad.cli.teach import teach


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except OSError as error:
            if error.filename is None:
                raise
            raise click.ClickException(f"{error.filename}: {error.strerror}.") from None
        except Exception as error:
            from maxgrad.contract.errors import MaxgradError

            if not isinstance(error, MaxgradError):
                raise
            choices = "".join(
                f"\n  {choice.label}: {json.dumps(choice.fields)}" for choice in error.choices
            )
            raise click.ClickException(f"{error.detail} [{error.code}]{choices}") from None


@click.group(
    cls=_Commands,
    commands=[
        *(teach, inspect, export, push, publish, demo),
        *(up, serve, worker, webhook_secret, backup, restore),
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="maxgrad")
def main() -> None:
    """Pick the few images, in order, that teach a person a dataset's classes fastest."""
