"""From a state that SMO has reached: the maximal violating pair, and whether to stop."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import product

from svmviz.core.exact import ExactState
from svmviz.core.manual_pairs import ManualPairs
from svmviz.core.optimality import in_I_low, in_I_up
from svmviz.exercises.questions.answers import as_shown
from svmviz.exercises.questions.dice import Dice
from svmviz.exercises.questions.exact_run import at_zero, steps_from
from svmviz.exercises.questions.exactly import (
    Point,
    are_apart,
    are_small,
    factor,
    numbers_in,
    require,
    scene_of,
    shown,
)
from svmviz.exercises.questions.question import (
    Answer,
    Answers,
    Blank,
    Given,
    Question,
    Sign,
    Small,
    Unfair,
)
from svmviz.explain.lines import Line, Sentence, Table, say
from svmviz.explain.numbers import signed
from svmviz.model.scene import Scene

POINTS, MOST_STEPS = 6, 6
SETS = {"i": "I_up", "j": "I_low"}  # that each of the pair comes from


class PairGiven(Given, frozen=True):
    points: tuple[Point, ...]
    C: Small  # in quarters, as the tolerance is
    pairs: tuple[tuple[Small, Small], ...]  # of the run so far, counted from 0
    tolerance: Small
    shows_f: bool  # in place of E


def _say(key: str, **values: object) -> Sentence:
    return say(f"question.pair.{key}", **values)


def _start(points: tuple[Point, ...], C: int) -> ExactState:
    return at_zero([y for _, _, y in points], [point[:2] for point in points], Fraction(C, 4))


class _Bounds:
    """On b, as each point sets them. Points are numbered from 1."""

    def __init__(self, state: ExactState) -> None:
        self.state = state
        self.beta = {t + 1: Fraction(state.beta(t)) for t in range(len(state.signs))}
        self.sets = {"I_up": self.where(in_I_up), "I_low": self.where(in_I_low)}
        self.i, self.j = self.best("i", self.sets["I_up"]), self.best("j", self.sets["I_low"])
        self.gap = self.beta[self.i] - self.beta[self.j]

    def where(self, holds: Callable[[float, float, float], bool]) -> frozenset[int]:
        """Of y, α and C."""
        rows = zip(self.state.signs, self.state.alpha, self.state.bounds, strict=True)
        return frozenset(t for t, row in enumerate(rows, 1) if holds(*row))

    def best(self, role: str, among: Iterable[int]) -> int:
        return (max if role == "i" else min)(sorted(among), key=self.beta.__getitem__)

    def is_fair(self, tolerance: Fraction) -> bool:
        """There is a violating pair, and nothing ties."""
        beta, state = self.beta, self.state
        rivals = [t for t in self.sets["I_up"] if beta[t] == beta[self.i]]
        rivals += [t for t in self.sets["I_low"] if beta[t] == beta[self.j]]
        if len(rivals) > 2 or not 0 < self.gap != tolerance:
            return False
        errors = [state.b - each for each in beta.values()]
        return are_small([*state.alpha, state.b, *errors, self.gap])


class PairQuestion(Question[PairGiven]):
    kind, given_type, cases = "pair", PairGiven, ("go_on", "stop")

    def __init__(self, given: PairGiven) -> None:
        super().__init__(given)
        require(len(given.points) == POINTS and {y for _, _, y in given.points} == {-1, 1})
        require(1 <= len(given.pairs) <= MOST_STEPS and given.C > 0 and given.tolerance > 0)
        self.state = steps_from(_start(given.points, given.C), given.pairs)[-1].after
        self.tolerance, self._bounds = Fraction(given.tolerance, 4), _Bounds(self.state)
        require(self._bounds.is_fair(self.tolerance))

    @classmethod
    def draw(cls, dice: Dice, case: str | None) -> PairGiven:
        """The tolerance is chosen first and apart from the case, so that it tells nothing."""
        stops = (case or dice.pick(cls.cases)) == "stop"
        tolerance, shows_f = dice.pick((3, 4, 5, 6)), dice.random() < 0.5
        while True:
            with suppress(Unfair):
                return _run_until(stops, PairGiven((), 0, (), tolerance, shows_f), dice)

    def _error(self, t: int) -> Fraction:
        return Fraction(self.state.b - self._bounds.beta[t])

    def _output(self, t: int) -> Fraction:
        return self._error(t) + self.state.signs[t - 1]

    @property
    def statement(self) -> list[Line]:
        state, column = self.state, "f" if self.given.shows_f else "E"
        value = self._output if self.given.shows_f else self._error
        headings = [say(f"closing.column.{name}") for name in ("point", "y", "alpha")]
        rows = [
            [str(t), signed(state.signs[t - 1]), shown(state.alpha[t - 1]), shown(value(t))]
            for t in self._bounds.beta
        ]
        return [
            _say("setting", C=shown(state.bounds[0]), b=shown(state.b)),
            Table([*headings, _say(f"column.{column}")], rows),
            _say("conventions"),
            _say("task", tolerance=shown(self.tolerance)),
        ]

    @cached_property
    def blanks(self) -> list[Blank]:
        options = tuple((word, _say(f"option.{word}")) for word in ("yes", "no"))
        return [
            *(Blank(name, _say(f"label.{name}"), "points") for name in SETS.values()),
            *(Blank(name, _say(f"label.{name}")) for name in (*SETS, "gap")),
            Blank("stop", _say("label.stop"), "choice", options),
        ]

    def _their_set(self, role: str, earlier: Answers) -> frozenset[int]:
        members = earlier[SETS[role]]
        assert isinstance(members, frozenset)
        return members

    def _their_pair(self, earlier: Answers) -> tuple[int, int]:
        i, j = numbers_in(earlier, *SETS)
        if i == j or i.denominator * j.denominator > 1:
            raise ValueError("no pair")
        return int(i), int(j)

    def right(self, name: str, earlier: Answers) -> Answer:
        bounds = self._bounds
        if name in SETS:
            return Fraction(bounds.best(name, self._their_set(name, earlier)))
        if name == "gap":
            i, j = self._their_pair(earlier)
            return bounds.beta[i] - bounds.beta[j]
        if name == "stop":
            return "yes" if numbers_in(earlier, "gap")[0] <= self.tolerance else "no"
        return bounds.sets[name]

    def slips(self, name: str, earlier: Answers) -> Answers:
        right = self.right(name, earlier)
        found = self._slips(name, earlier)
        return {f"pair.{cause}": value for cause, value in found.items() if value != right}

    def _slips(self, name: str, earlier: Answers) -> Answers:
        bounds, beta = self._bounds, self._bounds.beta
        if name in SETS:
            members, other = self._their_set(name, earlier), "j" if name == "i" else "i"
            by_f = (min if name == "i" else max)(sorted(members), key=self._output)
            return {
                "backwards": Fraction(bounds.best(other, members)),
                "any_point": Fraction(bounds.best(name, beta)),
                **({"by_f": Fraction(by_f)} if self.given.shows_f else {}),
            }
        if name == "gap":
            i, j = self._their_pair(earlier)
            return {
                "gap_sign": beta[j] - beta[i],
                "gap_of_all": max(beta.values()) - min(beta.values()),
                **({"gap_of_f": self._output(j) - self._output(i)} if self.given.shows_f else {}),
            }
        if name == "stop":
            return {"waits": "no", "stops_early": "yes"}
        is_up, other = name == "I_up", "I_low" if name == "I_up" else "I_up"
        return {
            "sets_swapped": bounds.sets[other],
            "no_labels": bounds.where(lambda y, alpha, C: alpha < C if is_up else alpha > 0),
            "no_free": bounds.sets[name] - bounds.sets[other],
            "labels_only": bounds.where(lambda y, alpha, C: (y > 0) == is_up),
        }

    def hint(self, name: str) -> Sentence:
        return _say(f"hint.{name}")

    def working(self, name: str) -> list[Line]:
        bounds, beta, answer = self._bounds, self._bounds.beta, as_shown(self.key[name])
        if name in SETS:
            members = bounds.sets[SETS[name]]
            rows = [[str(t), shown(self._error(t)), shown(beta[t])] for t in sorted(members)]
            headings = [say("closing.column.point"), _say("column.E"), _say("column.beta")]
            return [_say(f"working.{name}", point=answer), Table(headings, rows)]
        if name == "gap":
            terms = f"{shown(beta[bounds.i])} − {factor(beta[bounds.j])}"
            return [_say("working.gap", terms=terms, gap=answer)]
        if name == "stop":
            values = {"tolerance": shown(self.tolerance), "i": bounds.i, "j": bounds.j}
            return [_say(f"working.{answer}", **values)]
        members, positive = bounds.sets[name], bounds.where(lambda y, alpha, C: y > 0)
        parts = {"positive": _braced(members & positive), "negative": _braced(members - positive)}
        return [_say(f"working.{name}", **parts, points=_braced(members))]

    @property
    def scene(self) -> Scene:
        scene = scene_of(self.given.points, self.given.C / 4)
        settings = replace(scene.settings, rule="max-violating", tol=float(self.tolerance))
        pairs = ManualPairs.opening(self.given.pairs, pauses=True)
        return replace(scene, settings=settings, manual_pairs=pairs)


def _braced(points: frozenset[int]) -> str:
    return f"{{{as_shown(points) if points else ' '}}}"


def _run_until(stops: bool, form: PairGiven, dice: Dice) -> PairGiven:
    """Takes violating pairs on new points, until a state is fair and has this answer."""
    both: tuple[Sign, Sign] = (-1, 1)
    places = [(dice.pick(range(-2, 3)), dice.pick(range(-2, 3))) for _ in range(POINTS)]
    signs = dice.shuffled([*both, *both, dice.pick(both), dice.pick(both)])
    points = tuple((x1, x2, y) for (x1, x2), y in zip(places, signs, strict=True))
    require(are_apart(points))
    C, tolerance = dice.pick((1, 2, 2, 4)), Fraction(form.tolerance, 4)
    bounds, pairs = _Bounds(_start(points, C)), list[tuple[int, int]]()
    while len(pairs) < MOST_STEPS and bounds.gap > tolerance:
        beta, state = bounds.beta, bounds.state
        tried = dice.shuffled(product(*map(sorted, bounds.sets.values())))
        steps = (state.step(i - 1, j - 1) for i, j in tried if beta[i] - beta[j] > tolerance)
        step = next((step for step in steps if are_small(step.after.alpha, 6)), None)
        if step is None:
            break
        pairs.append((step.i, step.j))
        bounds = _Bounds(step.after)
        is_mixed = len({0, state.bounds[0]} & {*step.after.alpha}) == 2 < len({*step.after.alpha})
        if is_mixed and (bounds.gap <= tolerance) == stops and bounds.is_fair(tolerance):
            return PairGiven(points, C, tuple(pairs), form.tolerance, form.shows_f)
    raise Unfair


QUESTION = PairQuestion
