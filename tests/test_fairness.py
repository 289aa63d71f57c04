"""One visitor's work does not hold up another's edit."""

import threading

from svmviz.model import turn_taking
from svmviz.session import fairness


def test_frames_for_later_give_way_to_an_edit(monkeypatch):
    assert list(fairness.in_time(range(5))) == [0, 1, 2, 3, 4]
    monkeypatch.setattr(fairness, "FRAME_TIME", 0.01)
    with fairness.urgently():
        assert list(fairness.in_time(range(5))) == [0, 1]


def test_long_runs_share_the_spare_cores_and_short_ones_never_wait(monkeypatch):
    monkeypatch.setattr(turn_taking, "_cores", cores := threading.Semaphore(1))
    monkeypatch.setattr(turn_taking, "BRIEF", 0)
    with turn_taking.taking_turns() as long_run:
        long_run()
        assert not cores.acquire(blocking=False)
        monkeypatch.setattr(turn_taking, "BRIEF", 60)
        with turn_taking.taking_turns() as short_run:
            short_run()
    assert cores.acquire(blocking=False)
