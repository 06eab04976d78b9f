"""`maxgrad teach`"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from maxgrad.cli.options import dataset_options, json_option, repeated

if TYPE_CHECKING:
    from maxgrad.contract.request import TeachRequest
    from maxgrad.contract.result import TeachResult


class _MethodOption(click.Option):
    """Lists the teachers only when its help is shown, since that loads pydantic."""

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        from maxgrad.contract.teachers import METHODS

        self.help = f"One of {', '.join(METHODS)}. Default: maxgrad-aligned."
        return super().get_help_record(ctx)


@click.command()
@dataset_options
@click.option("--method", cls=_MethodOption)
@click.option("--budget", type=int, help="Images in the lesson: 20, or two a class if more.")
@click.option("--seed", type=int, help="For the methods that draw at random.")
@click.option("--holdout", type=float, help="The share of each class kept for testing: 0.2.")
@click.option("--split-seed", type=int, help="Chooses which images are sampled and held out.")
@click.option("--quiz-size", type=int, help="Images in the quiz: 20.")
@click.option("--display-size", type=int, help="The longest side of a learner's copy: 1024.")
@click.option("--student", help="For maxgrad: finetune (the paper's) or frozen (seconds).")
@click.option("--per-round", type=int, help="For maxgrad: images added in each round.")
@repeated("--backbone", "backbones", "NAME", "resnet18, resnet50 or dinov2-small.")
@repeated("--include", "include", "ID", "Teach this image first.")
@json_option
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="Save the bundle.")
@click.option("--server", metavar="URL", help="Run it there. The key is read from MAXGRAD_API_KEY.")
def teach(
    dataset: str, as_json: bool, out: Path | None, server: str | None, **options: Any
) -> None:
    """Choose a teaching set.

    DATASET is a folder, an archive, a label file, a URL, or demo:moths.
    """
    from maxgrad.cli.printing import print_result
    from maxgrad.contract.parsing import request_from_options

    request = request_from_options(dataset, options)
    result = _on_server(request, out, server) if server else _here(request, out)
    if as_json:
        click.echo(result.model_dump_json(indent=2))
        return
    print_result(result)
    if out:
        click.echo(f"Saved in {out}; 'maxgrad export' turns that folder into a lesson.")


def _here(request: "TeachRequest", out: Path | None) -> "TeachResult":
    from maxgrad.support.progress import Progress
    from maxgrad.support.progress_bar import progress_bar

    with progress_bar() as show:
        show("loading", 0, 0)
        from maxgrad.pipeline.library import run_request

        return run_request(request, out, Progress(show))


def _on_server(request: "TeachRequest", out: Path | None, server: str) -> "TeachResult":
    from maxgrad.bundle import copy_bundle
    from maxgrad.client import Client

    with Client(server) as client:
        job_id = client.submit(request).id
        click.echo(f"Job {job_id}", err=True)
        try:
            client.wait(job_id, progress=True)
        except KeyboardInterrupt:
            with Client(server, retry_seconds=0) as impatient:
                impatient.cancel(job_id)
            raise
        bundle = client.bundle(job_id)
        return copy_bundle(bundle, out) if out else bundle.result.with_urls(lambda _: None)
