from tests.end_to_end import chaos


def test_nothing_is_lost_stuck_doubled_or_changed_while_processes_are_killed(tmp_path):
    tally = chaos.run(tmp_path, jobs=12, kills=4, seed=0, variants=2, course_every=5)

    assert set(tally.kills) == set(chaos.VICTIMS)
    assert tally.faults == {kind: [] for kind in chaos.FAULTS}
    assert (tally.done["jobs"], tally.done["sessions"]) == (12, 15)
