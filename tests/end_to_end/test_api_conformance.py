"""Schemathesis against the spec, seeded and short. SCHEMATHESIS_EXAMPLES makes it longer."""

import os
import subprocess
import sys
from pathlib import Path

import httpx

from rigs.processes import run_service
from rigs.school import OWNER, School

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance,ignored_auth"
)


def test_no_answer_is_a_5xx_or_outside_the_spec(tmp_path, redis_server):
    # With no worker, a URL that Schemathesis makes up is never fetched.
    env = {"MAXGRAD_REDIS_URL": redis_server.url, "MAXGRAD_API_KEYS": "us:ours"}
    rig = School(tmp_path, redis_server.url, lease_seconds=3600)
    rig.backend.leases.heartbeat("no real worker", ready=True)
    done = rig.finished_job()
    course = rig.publish(job=done)
    session, link = rig.start(course).opened["id"], rig.link(course).removeprefix("/learn/")
    (tmp_path / "schemathesis.toml").write_text(
        f"""
        [[operations]]
        include-path-regex = "^/jobs/"
        exclude-method = "DELETE"
        parameters = {{ "path.id" = "{done}" }}

        # Whatever could make the service call a made-up URL gets a made-up course too.
        [[operations]]
        include-path-regex = "^/courses/"
        exclude-method = "DELETE"
        exclude-operation-id-regex = "changeCourse|watchProject|addGoldTasks"
        parameters = {{ "path.id" = "{course["id"]}", "path.learner" = "ana" }}

        [[operations]]
        include-path-regex = "^/sessions/"
        parameters = {{ "path.id" = "{session}" }}

        [[operations]]
        include-path-regex = "^/learn/"
        parameters = {{ "path.link" = "{link}" }}
        """
    )

    with run_service(tmp_path, env, workers=0) as service:
        assert httpx.get(f"{service.url}/jobs/{done}", headers=OWNER).json()["result"]
        run = subprocess.run(
            [
                Path(sys.executable).with_name("schemathesis"),
                *("run", f"{service.url}/openapi.yaml", "--url", service.url),
                *("--checks", CHECKS, "--header", "Authorization: Bearer ours", "--seed", "1"),
                *("--max-examples", os.getenv("SCHEMATHESIS_EXAMPLES", "15")),
                *("--phases", "examples,coverage,fuzzing", "--suppress-health-check", "all"),
            ],
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )

    assert run.returncode == 0, run.stdout + run.stderr
