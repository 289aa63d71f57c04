"""Many visitors on one server: whose work comes first, and what it holds for them."""

import threading
import weakref

from svmviz.hosts.streamlit import scheduling, visitors
from svmviz.hosts.streamlit.scheduling import SharedScheduler
from svmviz.hosts.streamlit.visitors import Visitor, Visitors
from svmviz.model.scene import Points, Scene
from svmviz.model.settings import Settings
from svmviz.session.visit import Visit

XOR = Points([[0, 0, 1], [1, 1, 1], [0, 1, -1], [1, 0, -1]])
LONG = Scene(XOR, Settings("linear", C=1e10, max_steps=20_000))


def test_frames_for_later_give_way_to_an_edit(monkeypatch):
    monkeypatch.setattr(scheduling, "FRAME_TIME", 0.05)
    scheduler = SharedScheduler()
    assert list(scheduler.in_time(range(9))) == list(range(9))
    with scheduler.urgently():
        assert list(scheduler.in_time(range(9))) == [0, 1]


def test_a_long_run_waits_for_a_spare_core_and_a_new_one_does_not():
    scheduler, has_core, may_end = SharedScheduler(cores=2), threading.Event(), threading.Event()
    scheduler.patience, bursts = 0.2, []
    holder = threading.Thread(
        target=scheduler.work, args=(lambda: has_core.set() or may_end.wait(), False)
    )
    holder.start()
    has_core.wait()
    scheduler.work(lambda: bursts.append("long") or True, is_new=False)
    scheduler.work(lambda: bursts.append("new") or True, is_new=True)
    may_end.set()
    holder.join()
    scheduler.work(lambda: bursts.append("long") or True, is_new=False)
    assert bursts == ["new", "long"]


def with_a_run(is_connected=lambda: True):
    visitor = Visitor(Visit(), is_connected)
    while not (job := visitor.visit.runs.solved(LONG)).is_done:
        pass
    return visitor, weakref.ref(job.run)


def test_the_longest_idle_visitors_run_goes_first_and_can_be_solved_again():
    (first, second, third), runs = zip(*(with_a_run() for _ in range(3)), strict=True)
    dual, server = runs[1]().dual, Visitors(budget=2.5 * first.visit.runs.nbytes)
    for visitor in (first, second, first, third):
        server.note(visitor)
    assert [run() is not None for run in runs] == [True, False, True]
    while not (job := second.visit.runs.solved(LONG)).is_done:
        pass
    assert job.run.dual == dual


def test_a_visitor_who_has_left_holds_nothing_and_their_export_ends(monkeypatch):
    monkeypatch.setattr(visitors, "EXPORT_GRACE", -1)
    (stays, kept), (leaves, dropped) = with_a_run(), with_a_run(lambda: False)
    server, cancelled = Visitors(), []
    for visitor in (stays, leaves):
        visitor.exporting.cancel = lambda visitor=visitor: cancelled.append(visitor)
        server.note(visitor)
    server.see_off()
    assert (kept() is not None, dropped(), cancelled) == (True, None, [leaves])
