"""`maxgrad backup` and `maxgrad restore`."""

import time
from pathlib import Path

import click


@click.command()
@click.argument("target", type=click.Path(path_type=Path))
def backup(target: Path) -> None:
    """Save courses, jobs and files as one tar file, while the service runs.

    TARGET is a new file, or a folder in which to make one that is named for the time.
    """
    from maxgrad.launcher.backup import back_up
    from maxgrad.settings import load_settings

    if target.is_dir():
        target /= time.strftime("maxgrad-%Y%m%d-%H%M%S.tar")
    if target.exists():
        raise click.ClickException(f"{target} exists. Name a new file, or a folder.")
    target.parent.mkdir(parents=True, exist_ok=True)
    settings = load_settings()
    back_up(settings, target)
    click.echo(f"Saved {target} ({target.stat().st_size / 1e6:,.1f} MB). Keep it private.")
    if settings.redis_url:
        click.echo("Job records are in the Redis of MAXGRAD_REDIS_URL: back that up too.", err=True)


@click.command()
@click.argument("source", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(source: Path) -> None:
    """Put a backup in place, while the service is stopped."""
    from maxgrad.launcher import backup
    from maxgrad.settings import load_settings

    settings = load_settings()
    set_aside = backup.restore(settings, source)
    click.echo(f"Restored into {settings.home}. Start the service.")
    if set_aside:
        click.echo("What was there is kept in these folders. Delete them once all is well:")
        click.echo("\n".join(f"  {folder}" for folder in set_aside))
