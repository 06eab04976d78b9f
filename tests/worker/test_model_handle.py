from contextlib import closing

import psutil

from maxgrad.contract.parsing import parse_request
from maxgrad.jobs.files import save_request
from maxgrad.jobs.record import READ, Ticket
from maxgrad.storage.store import Store
from maxgrad_worker import model_handle
from maxgrad_worker.messages import Advanced, Assignment, Outcome, Succeeded
from rigs.pictures import write_classes
from rigs.processes import PATIENCE, eventually


def test_a_model_process_that_is_asked_to_stop_drops_its_task_and_stays_loaded(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(model_handle, "_STOP_GRACE_SECONDS", PATIENCE)
    monkeypatch.setenv("MAXGRAD_HOME", str(tmp_path))
    monkeypatch.setenv("MAXGRAD_DATA_ROOTS", str(tmp_path))

    def assign(name, per_class):
        folder = write_classes(tmp_path / name / "set", per_class)
        request = parse_request({"dataset": {"uri": str(folder)}})
        save_request(Store(str(tmp_path / "store")), name, request)
        ticket, scratch = Ticket(name, READ, 1), tmp_path / name / "scratch"
        scratch.mkdir()
        model.send(Assignment(ticket=ticket, plan=None, scratch=scratch, request_id=None))

    def next_message(is_wanted):
        while not is_wanted(message := model.receive(PATIENCE)):
            assert message is not None
        return message

    with closing(model_handle.ModelHandle()) as model:
        eventually(lambda: model.wait_until_ready(1))
        children = psutil.Process().children()
        assign("long", per_class=500)
        next_message(lambda got: isinstance(got, Advanced) and got.progress.stage == "embedding")

        model.stop_task()
        assign("short", per_class=2)

        outcome = next_message(lambda got: isinstance(got, Outcome))
        assert outcome == Succeeded(bundle="jobs/short/bundle-read-1")
        assert not (tmp_path / "store/jobs/long/bundle-read-1").exists()
        assert psutil.Process().children() == children
