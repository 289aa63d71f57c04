"""All that the lessons keep shares one budget."""

import gc
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from svmviz.course import samples
from svmviz.course.result_cache import MOST_CACHED_BYTES, cached
from tests.course.playing import play

TENTH = MOST_CACHED_BYTES // 10


@cached
def block(name, size=TENTH):
    return np.empty(size, np.uint8)


def alive(references):
    gc.collect()
    return [each for reference in references if (each := reference()) is not None]


def test_long_runs_are_let_go_once_they_fill_the_budget():
    board = play("smo", "check", samples.OVERLAPPING)
    runs = [
        weakref.ref(board.solve(samples.generated("xor", 20, 0.3), False, C=1e9 + n))
        for n in range(6)
    ]
    sizes = [run.steps.records.nbytes for run in alive(runs)]
    assert 6 * min(sizes) > MOST_CACHED_BYTES >= sum(sizes)
    assert runs[-1]() is not None


def test_the_result_used_longest_ago_goes_first():
    used, unused = block("used"), block("unused")
    for n in range(10):
        block(n)
        assert block("used") is used
    assert block("unused") is not unused


def test_a_result_beyond_the_budget_is_not_kept_and_displaces_nothing():
    small = block("small")
    assert not alive([weakref.ref(block("huge", MOST_CACHED_BYTES))])
    assert block("small") is small


def test_threads_get_their_own_results_and_keep_to_the_budget():
    def ask(n):
        size = TENTH + n % 30
        result = block("shared", size)
        assert len(result) == size
        return weakref.ref(result)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            references = list(pool.map(ask, range(600)))
    finally:
        sys.setswitchinterval(interval)
    kept = {id(each): each.nbytes for each in alive(references)}
    assert 0 < sum(kept.values()) <= MOST_CACHED_BYTES
