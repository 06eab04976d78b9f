"""Building and running the Dockerfile with buildah, which needs root but no Docker engine."""

import json
import os
import re
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from rigs.processes import running

ROOT = Path(__file__).resolve().parents[2]
IMAGE = "localhost/maxgrad-test"
STAND_IN = "localhost/maxgrad-test-base"
CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"
# Containers trust what this machine trusts, so they also work behind a private authority.
_TRUST = ["--volume", f"{CERTIFICATES}:/host.crt:ro"]


def buildah(*arguments):
    done = subprocess.run(["buildah", *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout.strip()


def build():
    """On the Dockerfile's own base if buildah has pulled it, and else on a stand-in."""
    base = re.search(r"^FROM (\S+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)[1]
    if not is_here(base):
        base = STAND_IN if is_here(STAND_IN) else _make_stand_in()
    options = ["--isolation", "chroot", "--format", "docker", "--pull-never", "--from", base]
    buildah("bud", *options, *_TRUST, "--tag", IMAGE, ROOT)


def configuration():
    return json.loads(buildah("inspect", "--type", "image", IMAGE))["OCIv1"]["config"]


@contextmanager
def container(image=IMAGE):
    name = buildah("from", "--pull-never", image)
    try:
        yield name
    finally:
        buildah("rm", name)


@contextmanager
def started(arguments, home, log, settings):
    """The image's entry point, as the image's user, on this machine's network."""
    hub = {name: value for name, value in os.environ.items() if name.startswith("HF_HUB_")}
    variables = {**hub, "SSL_CERT_FILE": "/host.crt", **settings}
    options = ["--isolation", "chroot", *_TRUST, "--volume", f"{home}:/var/lib/maxgrad"]
    options += [f"--env={name}={value}" for name, value in variables.items()]
    with container() as name:
        buildah("config", "--volume", "/var/lib/maxgrad-", name)  # or it would hide the shared one
        command = ["buildah", "run", *options, name, *configuration()["Entrypoint"], *arguments]
        with running(command, log, os.environ, stdin=subprocess.DEVNULL) as process:
            yield process


def is_here(image):
    command = ["buildah", "inspect", "--type", "image", image]
    return subprocess.run(command, capture_output=True).returncode == 0


def _make_stand_in():
    """Like python:3.11-slim, it is a minimal Debian with Python 3.11 and pip in /usr/local."""
    with TemporaryDirectory() as folder, container("scratch") as name:
        tree = Path(folder) / "tree"
        packages = "--include=python3,python3-venv,ca-certificates"
        subprocess.run(["debootstrap", "--variant=minbase", packages, "bookworm", tree], check=True)
        subprocess.run(["chroot", tree, "python3", "-m", "venv", "/usr/local"], check=True)
        (tree / "etc/pip.conf").write_text("[global]\ncert = /host.crt\n")
        buildah("copy", name, tree, "/")
        buildah("config", "--env", "PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", name)
        buildah("commit", name, STAND_IN)
    return STAND_IN
