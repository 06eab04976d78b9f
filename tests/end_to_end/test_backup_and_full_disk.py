"""`maxgrad up` on a home that has a course: backed up under load, and on a disk that fills."""

import shutil
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

import maxgrad
from maxgrad.jobs.connection import connect
from maxgrad.jobs.signing_keys import webhook_secret
from maxgrad.launcher.backup import back_up, restore
from maxgrad.settings import Settings
from rigs.processes import MAXGRAD, RedisServer, environment, eventually, run_service
from rigs.school import OWNER, School

ENV = {"MAXGRAD_API_KEYS": "us:ours", "MAXGRAD_API_PROCESSES": "1"}


@pytest.fixture
def made(tmp_path):
    with RedisServer(tmp_path / "home") as redis:
        school = School(tmp_path, redis.url)
        course = school.publish()
        ana = school.start(course)
        ana.answer()
        school.start(course, "ben").finish()
        school.close()
    return SimpleNamespace(course=course["id"], job=course["job"], session=ana.opened["id"])


def command(home, *arguments):
    return subprocess.run(
        [*MAXGRAD, *arguments], env=environment(home), capture_output=True, text=True
    )


def test_a_backup_under_load_restores_all_that_was_acknowledged_before_it(made, tmp_path):
    acknowledged, stop, file = [], threading.Event(), tmp_path / "backup.tar"
    settings = Settings(home=tmp_path / "home")

    def keep_learning(name):
        for number in range(10**6):
            session = client.start_session(made.course, f"{name}{number}")
            for _ in range(3):
                step = session.step.number
                session = client.answer(session.id, step, session.classes[0]).session
                acknowledged.append((session.id, step))
            if stop.wait(0.5):
                return

    with (
        run_service(tmp_path, ENV, workers=0) as service,
        maxgrad.Client(service.url, "ours") as client,
        ThreadPoolExecutor(4) as threads,
    ):
        secret = webhook_secret(connect(settings, timeout=60), settings)
        learning = threads.map(keep_learning, "abcd")
        try:
            eventually(lambda: len(acknowledged) > 10)
            queued = client.submit("demo:moths").id
            before = dict(acknowledged)
            assert command(service.home, "backup", file).returncode == 0
            assert len(dict(acknowledged)) > len(before)
        finally:
            stop.set()
        list(learning)
        with pytest.raises(maxgrad.MaxgradError, match="Stop it"):
            restore(settings, file)
        client.delete_course(made.course)

    restoring = command(service.home, "restore", file)

    assert ".before-restore" in restoring.stdout
    assert file.stat().st_mode & 0o077 == 0
    with (
        run_service(tmp_path, ENV, workers=0) as service,
        maxgrad.Client(service.url, "ours") as client,
    ):
        assert all(client.session(id).step.number > step for id, step in before.items())
        image = client.session(made.session).step.image_url
        assert httpx.get(httpx.URL(service.url).join(image)).is_success
        assert (client.job(queued).status, client.job(made.job).status) == ("queued", "succeeded")
        assert webhook_secret(connect(settings, timeout=60), settings) == secret


def test_a_backup_that_is_cut_short_changes_nothing(made, tmp_path):
    home, file = tmp_path / "home", tmp_path / "backup.tar"
    back_up(Settings(home=home), file)
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])
    before = {path for path in home.rglob("*") if path.is_file()}

    with pytest.raises(maxgrad.MaxgradError, match="cut short"):
        restore(Settings(home=home), file)

    assert {path for path in home.rglob("*") if path.is_file()} - {home / "lock"} == before


def test_on_a_full_disk_writes_get_507_while_reads_and_deletes_work(made, tmp_path):
    if not shutil.which("unshare") or subprocess.run(["unshare", "-rm", "true"]).returncode:
        pytest.skip("a small file system needs a mount namespace of its own")
    home = tmp_path / "home"
    home.rename(tmp_path / "made")
    home.mkdir()
    mount = 'mount -t tmpfs -o size=100m tmpfs "$0" && cp -a "$0"/../made/. "$0" && exec "$@"'
    inside = ["unshare", "-rm", "sh", "-c", mount, home]
    course = f"/courses/{made.course}"

    with (
        run_service(tmp_path, ENV, workers=0, inside=inside) as service,
        httpx.Client(base_url=service.url, headers=OWNER, timeout=60) as owner,
    ):
        mounted = Path(f"/proc/{service.process.pid}/root{home}")
        eventually(lambda: (mounted / "ballast").stat().st_size >= 5 << 20)
        session = owner.get(f"/sessions/{made.session}").json()
        answer = {"step": session["step"]["number"], "answer": session["classes"][0]}
        processes = set(service.process.children(recursive=True))
        with suppress(OSError), (mounted / "filler").open("wb", buffering=0) as filler:
            while filler.write(bytes(1 << 20)):
                pass
        eventually(lambda: shutil.disk_usage(mounted).free)

        for refused in (
            owner.post(f"/sessions/{made.session}/answers", json=answer),
            owner.post("/teach", json={"dataset": {"uri": "demo:moths"}}),
            owner.post("/uploads", content=b"zip"),
        ):
            assert (refused.status_code, refused.json()["code"]) == (507, "disk_full")
        reads = [f"{course}{part}" for part in ("", "/learners", "/report", "/links", "/messages")]
        for path in (*reads, session["step"]["image_url"], f"/jobs/{made.job}", "/metrics"):
            assert owner.get(path).status_code == 200, path
        for path in (f"{course}/learners/ben", f"/jobs/{made.job}"):
            assert owner.delete(path).status_code == 204, path
        assert processes <= set(service.process.children(recursive=True))

        (mounted / "filler").unlink()
        assert owner.post(f"/sessions/{made.session}/answers", json=answer).status_code == 200
