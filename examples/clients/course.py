"""Run a job, save an export and take a course, with a generated client: see docs/clients.md."""

import os
from pathlib import Path

from maxgrad_client import AuthenticatedClient, models
from maxgrad_client.api.default import (
    answer_step,
    export_job,
    get_course,
    get_job,
    publish_course,
    start_session,
    teach,
)

URL, KEY = os.environ["MAXGRAD_URL"], os.getenv("MAXGRAD_API_KEY", "none")
WAIT = "wait=30"


def checked(answer):
    if isinstance(answer, models.Problem):
        raise SystemExit(answer.detail)
    return answer


with AuthenticatedClient(URL, KEY, raise_on_unexpected_status=True) as client:
    request = models.TeachRequest(dataset=models.DatasetSpec(uri=os.environ["DATASET"]))
    job = checked(teach.sync(client=client, body=request))
    while job.status in ("queued", "running"):
        job = checked(get_job.sync(job.id, client=client, prefer=WAIT))
    checked(job.error)
    print(f"The lesson has {len(job.result.teaching_set)} images.")

    file = checked(export_job.sync(job.id, client=client, format_=models.ExportJobFormat.ZIP))
    Path("lesson.zip").write_bytes(file.payload.read())

    course = checked(publish_course.sync(client=client, body=models.CourseRequest(job=job.id)))
    while course.status == "preparing":
        course = checked(get_course.sync(course.id, client=client, prefer=WAIT))
    checked(course.error)

    learner = models.SessionRequest(learner="u-17")
    session = checked(start_session.sync(course.id, client=client, body=learner))
    while session.step:  # a person would look at session.step.image_url
        answer = models.Answer(step=session.step.number, answer=session.classes[0])
        session = checked(answer_step.sync(session.id, client=client, body=answer)).session
    print(f"The learner got {session.result.right} of {session.result.asked} right.")
