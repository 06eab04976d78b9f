import json
import signal
import socket
import subprocess
import sys

import httpx
import psutil
import pytest
from click.testing import CliRunner

from maxgrad.bundle import open_bundle
from maxgrad.cli import main
from maxgrad.contract.teachers import METHODS
from maxgrad.exports import EXPORTS
from rigs.pictures import write_classes
from rigs.processes import MAXGRAD, environment, eventually, is_gone, run_service


def maxgrad(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments])


def in_a_process(home, *arguments, env=None):
    command = [*MAXGRAD, *map(str, arguments)]
    return subprocess.run(command, env=environment(home, env), capture_output=True, text=True)


def test_help_loads_nothing_heavy_and_names_every_choice():
    script = (
        "import sys; from maxgrad.cli import main; main(['--help'], standalone_mode=False);"
        "sys.exit(bool({'torch', 'numpy', 'pydantic', 'redis'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0
    assert all(name in "".join(maxgrad("export", "--help").stdout.split()) for name in EXPORTS)
    assert all(name in "".join(maxgrad("teach", "--help").stdout.split()) for name in METHODS)


@pytest.mark.parametrize("where", ["here", "on a server"])
def test_teach_prints_the_result_alone_and_saves_a_bundle_that_exports(request, tmp_path, where):
    server = ["--server", request.getfixturevalue("service").url] if where != "here" else []
    teach = ["teach", write_classes(tmp_path / "set"), "--budget", 4, "--json", *server]

    bare = json.loads(maxgrad(*teach).stdout)
    saved = json.loads(maxgrad(*teach, "--out", tmp_path / "out").stdout)
    exported = maxgrad("export", tmp_path / "out", "--format", "csv", "-o", "-")

    assert [item["image_url"] for item in bare["teaching_set"]] == [None] * 4
    assert all((tmp_path / "out" / item["image_url"]).is_file() for item in saved["teaching_set"])
    assert open_bundle(tmp_path / "out").result.model_dump(mode="json") == saved
    assert all(item["id"] in exported.stdout for item in bare["teaching_set"])


def test_a_job_is_exported_by_its_url(service, client, folder, tmp_path):
    job = client.wait(client.submit(folder).id)

    run = maxgrad("export", f"{service.url}/jobs/{job.id}", "--format", "sheet", "-o", tmp_path)

    assert run.exit_code == 0, run.output
    assert (tmp_path / EXPORTS["sheet"].filename).read_bytes() == client.export(job.id, "sheet")


def test_inspect_reports_what_is_used_and_what_is_skipped(tmp_path):
    folder = write_classes(tmp_path / "set")
    (folder / "red" / "empty.jpg").touch()

    text = maxgrad("inspect", folder, "--class-name", "red=\x1b[2Jrot").stdout
    report = json.loads(maxgrad("inspect", folder, "--json").stdout)

    assert "red/empty.jpg: The file is empty" in text
    assert "\x1b" not in text
    assert (report["classes"], report["skipped"]["count"]) == ({"blue": 5, "red": 5}, 1)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["teach", "no-such-folder"], "does not exist"),
        (["teach", "demo:moths", "--budget", 0], "'teacher.budget'"),
        (["teach", "demo:moths", "--student", "frozen"], "the method 'maxgrad'"),
        (["teach", "demo:moths", "--server", "localhost"], "http://"),
        (["export", "no-such-folder", "--format", "csv"], "maxgrad teach --out"),
        (["up", "--data-root", "no-such-folder"], "not a folder"),
    ],
)
def test_a_faulty_command_is_explained_without_a_traceback(arguments, words):
    run = maxgrad(*arguments)

    assert isinstance(run.exception, SystemExit)
    assert words in run.stderr


@pytest.mark.parametrize(
    ("arguments", "env", "words"),
    [
        (["up", "--host", "0.0.0.0"], {}, "--allow-no-keys"),
        (["up"], {"MAXGRAD_MAX_ATTEMPTS": "many"}, "MAXGRAD_MAX_ATTEMPTS"),
        (["up", "--port", 0, "--workers", 0], {"MAXGRAD_API_KEYS": "secret"}, "name:secret"),
        (["up", "--port", 0], {"MAXGRAD_DEVICE": "abacus"}, "MAXGRAD_DEVICE"),
        (["serve"], {}, "MAXGRAD_REDIS_URL"),
    ],
)
def test_a_service_that_is_set_up_wrongly_stops_and_says_why(tmp_path, arguments, env, words):
    run = in_a_process(tmp_path, *arguments, env=env)

    assert run.returncode != 0
    assert words in run.stderr
    assert "Traceback" not in run.stderr


def test_a_port_or_a_home_that_is_in_use_is_named(service, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in in_a_process(tmp_path, "up", "--port", taken.getsockname()[1]).stderr
    assert "Another 'maxgrad up'" in in_a_process(service.home, "up", "--port", 0).stderr


def test_up_leaves_no_process_however_it_ends_and_keeps_its_jobs(tmp_path):
    folder, sent = tmp_path / ("deep-" * 30), []  # too deep for a socket's path
    folder.mkdir()
    for ending in (signal.SIGKILL, signal.SIGINT):
        with run_service(folder, workers=0) as service:
            listed = httpx.get(f"{service.url}/jobs").json()["jobs"]
            assert [job["id"] for job in listed] == sent
            body = {"dataset": {"uri": "demo:moths"}}
            sent.append(httpx.post(f"{service.url}/teach", json=body).json()["id"])
            family = service.process.children(recursive=True)
            service.process.send_signal(ending)
            eventually(lambda family=family: all(map(is_gone, family)))


def test_the_demo_runs_a_job_over_http_and_leaves_no_process(tmp_path):
    command = [*MAXGRAD, "demo", write_classes(tmp_path / "set"), "--out", tmp_path / "out"]
    demo = psutil.Popen(command, env=environment(tmp_path), stdout=subprocess.PIPE, text=True)

    assert demo.stdout.readline().startswith("POST http://127.0.0.1:")
    family = demo.children(recursive=True)
    output, _ = demo.communicate()

    assert demo.returncode == 0
    assert "8 of 10 images, in teaching order" in output
    assert (tmp_path / "out" / "contact-sheet.png").is_file()
    assert len(family) >= 3
    eventually(lambda: all(map(is_gone, family)), seconds=5)
