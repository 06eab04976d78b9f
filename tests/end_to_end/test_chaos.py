from tests.end_to_end import chaos


def test_no_job_is_lost_stuck_doubled_or_changed_while_processes_are_killed(tmp_path):
    tally = chaos.run(tmp_path, jobs=12, kills=4, seed=0, variants=2)

    assert set(tally.kills) == set(chaos.VICTIMS)
    assert tally.faults == dict.fromkeys(tally.faults, 0)
