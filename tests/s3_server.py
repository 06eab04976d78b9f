"""A real S3-compatible server (moto's) on loopback.

Import the fixture where it is needed: `from tests.s3_server import s3_server  # noqa: F401`.
"""

import itertools
import os
from contextlib import contextmanager
from dataclasses import dataclass

import pytest

_bucket_numbers = itertools.count()


@dataclass(frozen=True)
class S3Server:
    url: str
    env: dict
    """What points a process at this server. It is also set in this process."""
    client: object

    def new_bucket(self):
        name = f"bucket-{next(_bucket_numbers)}"
        self.client.create_bucket(Bucket=name)
        return name

    def put_folder(self, folder, bucket, prefix):
        for path in folder.rglob("*"):
            if path.is_file():
                key = f"{prefix}/{path.relative_to(folder).as_posix()}"
                self.client.put_object(Bucket=bucket, Key=key, Body=path.read_bytes())


@contextmanager
def run_s3_server():
    import boto3
    import s3fs
    from moto.server import ThreadedMotoServer

    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    url = "http://{}:{}".format(*server.get_host_and_port())
    # Made-up keys and no other source of them, so that nothing but this server is ever asked.
    env = {
        "AWS_ENDPOINT_URL": url,
        "AWS_ENDPOINT_URL_S3": url,
        "AWS_ACCESS_KEY_ID": "test",
        "AWS_SECRET_ACCESS_KEY": "test",
        "AWS_SESSION_TOKEN": "test",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "no_proxy": "127.0.0.1",
    }
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.delenv("AWS_PROFILE", raising=False)
            for name, value in env.items():
                patch.setenv(name, value)
            s3fs.S3FileSystem.clear_instance_cache()
            yield S3Server(url, env, boto3.Session().client("s3"))
    finally:
        s3fs.S3FileSystem.clear_instance_cache()
        server.stop()


@pytest.fixture(scope="module")
def s3_server():
    with run_s3_server() as server:
        yield server
