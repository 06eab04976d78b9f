"""`maxgrad inspect`"""

from typing import Any

import click

from maxgrad.cli.options import dataset_options, json_option


@click.command()
@dataset_options
@json_option
def inspect(dataset: str, as_json: bool, **options: Any) -> None:
    """Report what a dataset holds, without running the model."""
    from maxgrad.cli.printing import print_report
    from maxgrad.contract.parsing import request_from_options
    from maxgrad.datasets import Access, inspect_dataset
    from maxgrad.settings import load_settings
    from maxgrad.support.progress import Progress
    from maxgrad.support.progress_bar import progress_bar

    request = request_from_options(dataset, options)
    access = Access(load_settings(), confined=False)
    with progress_bar() as show:
        found = inspect_dataset(request.dataset, access, Progress(show), request.task)
    if as_json:
        click.echo(found.model_dump_json(indent=2))
    else:
        print_report(found, found.warnings)
