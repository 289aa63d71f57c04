"""What the parts that work the step of a "Why?" share."""

from svmviz.core.replay import Moment, Replay
from svmviz.core.run import Run
from svmviz.course.board import AskedStep, Board
from svmviz.explain.lines import say
from svmviz.model.tasks import task_of

STEPS_EITHER_SIDE = 30  # that a slider offers of a long run
STOPS_OF_A_RUN = 100


class CannotWork(Exception):
    """The part must show its own example. `key` is under `asked.instead` in the catalogue."""

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self.sentence = say(f"asked.instead.{key}")


def run_on_board(board: Board, asked: AskedStep) -> Run:
    """The Lab's run, for a part that draws it on the board's points."""
    if not asked.is_on_board:
        is_same_task = task_of(asked.run.problem) is board.task
        raise CannotWork("other_points" if is_same_task else "other_task")
    return asked.run


def nearest_step(asked: AskedStep) -> int:
    """The number of the step itself: the first for the start, and the last for the result."""
    if not asked.run.steps:
        raise CannotWork("no_step")
    return min(max(asked.number, 1), len(asked.run.steps))


def slider_near(board: Board, name: str, low: int, high: int, opening: int) -> int:
    """A choice of step, one at a time. Of a long run it offers those around the opening one."""
    opening = min(max(opening, low), high)
    low = max(low, min(opening - STEPS_EITHER_SIDE, high - 2 * STEPS_EITHER_SIDE))
    return round(board.slider(name, low, min(high, low + 2 * STEPS_EITHER_SIDE), opening, step=1))


def moment_in(board: Board, name: str, run: Run, asked: AskedStep) -> tuple[Moment, int | None]:
    """A choice of how many steps of the whole run are done. None stands for its result."""
    steps, is_result = len(run.steps), asked.number > len(asked.run.steps)
    opening = steps if is_result else min(max(asked.number - 1, 0), steps)
    stride = max(steps // STOPS_OF_A_RUN, 1)
    done = round(board.slider_from(name, 0, steps, opening, stride)) if steps else 0
    if is_result and done == steps:
        return board.final(run), None
    return Replay(run).at(done), done
