"""The record's state machine, under any order of events that workers and callers can produce."""

from hypothesis import given, settings
from hypothesis import strategies as st

from maxgrad.contract.result import Profile
from maxgrad.jobs import transitions
from maxgrad.jobs.record import FINISH, READ, JobRecord, ShardPlan, Ticket

JOB = JobRecord(id="0" * 32, owner="default", echo={}, created_at=0)
PROFILE = Profile(device="cpu", backend="torch", precision="float32")
PLAN = ShardPlan(folder="work", profile=PROFILE, images=23, shard_images=5, reading_seconds=0)


def complete(job, ticket, workers):
    if ticket.task == READ:
        return transitions.split(job, ticket, PLAN, 1, workers)
    if ticket.task == FINISH:
        return transitions.succeed(job, ticket, str(ticket), 1)
    return transitions.end_shard(job, ticket, 1, workers)


EVENTS = {
    "claim": lambda job, ticket, _: transitions.claim(job, ticket, "worker", 1.0),
    "complete": complete,
    "hand back": lambda job, ticket, _: transitions.hand_back(job, ticket),
    "stray": lambda job, ticket, _: transitions.requeue_missing(job, ticket),
    "lose": lambda job, ticket, _: transitions.lose(job, ticket, max_attempts=1000),
}


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(list(EVENTS)), st.integers(0, 99), st.integers(0, 3))))
def test_whatever_happens_each_shard_counts_once_and_one_worker_can_finish_the_job(events):
    job, issued = JOB, []
    for name, choice, workers in events:
        live = job.tickets(claimed=False) + job.tickets(claimed=True)
        issued += [ticket for ticket in live if ticket not in issued]
        ticket = issued[-1 - choice % len(issued)]
        changed = EVENTS[name](job, ticket, workers)
        assert changed == job or ticket in live
        job = changed
    while job.tasks:
        job = complete(job, (job.tickets(claimed=False) + job.tickets(claimed=True))[0], workers=1)

    assert (job.status, job.plan.images_embedded, job.seconds_worked) == ("succeeded", 23, 7)
    assert transitions.cancel(job) == job


def start(job):
    [ticket] = job.tickets(claimed=False)
    return transitions.claim(job, ticket, "worker", 1.0), ticket


def test_the_third_loss_fails_the_job_and_hand_backs_do_not_count():
    job = JOB
    for _ in range(3):
        assert job.status == "queued"
        job = transitions.hand_back(*start(job))
        job = transitions.lose(*start(job), max_attempts=3)

    assert (job.status, job.error.code, job.attempts, job.tasks) == ("failed", "worker_lost", 6, {})


def test_a_claimed_ticket_goes_to_no_second_worker():
    job, ticket = start(JOB)

    assert transitions.claim(job, ticket, "another", 2.0) == job
    assert transitions.requeue_missing(job, ticket) == job


def test_a_large_job_queues_one_shard_for_each_worker():
    job = transitions.split(*start(JOB), PLAN, 1, workers=2)
    assert list(job.tasks) == ["embed0", "embed1"]

    job = transitions.end_shard(job, Ticket(job.id, "embed1", 1), 1, workers=2)
    assert list(job.tasks) == ["embed0", "embed2"]
    assert transitions.cancel(job).tasks == {}
