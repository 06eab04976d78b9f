import csv
import re
import shlex
import subprocess
from pathlib import Path

from rigs.pictures import write_classes
from rigs.processes import MAXGRAD, environment

TUTORIAL = Path(__file__).parents[2] / "docs" / "tutorial.md"


def test_the_tutorials_commands_lead_to_a_roster(service, tmp_path):
    install, *blocks = re.findall(r"```sh\n(.*?)```", TUTORIAL.read_text(), re.DOTALL)
    assert install.endswith("maxgrad up\n"), "the running service stands for this block"
    write_classes(tmp_path / "photos", 30)
    printed, course = [], ""

    for block in blocks:
        script = block.replace("maxgrad publish", f"maxgrad publish --server {service.url}")
        script = script.replace("http://127.0.0.1:8000", service.url).replace("COURSE", course)
        script = re.sub("^maxgrad", shlex.join(MAXGRAD), script, flags=re.MULTILINE)
        run = subprocess.run(
            ["bash", "-ec", script.replace("curl ", "curl --fail-with-body --noproxy '*' ")],
            cwd=tmp_path,
            env=environment(service.home),
            capture_output=True,
            text=True,
        )
        assert run.returncode == 0, run.stdout + run.stderr
        assert all("only on the machine" in it for it in re.findall("Warning: .*", run.stderr))
        printed.append(run.stdout)
        course = course or re.search(r"Roster: \S+/courses/(\w+)", run.stdout)[1]

    with (tmp_path / "roster.csv").open(encoding="utf-8-sig") as file:
        roster = [(row["learner"], row["status"]) for row in csv.DictReader(file)]
    assert roster == [("u-17", "invited"), ("u-18", "invited")]
    assert re.match(r"u-17: \S+#token=\S+\nu-18: \S+\nRoster: ", printed[-1])
