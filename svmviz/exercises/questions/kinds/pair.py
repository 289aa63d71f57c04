"""From a state that SMO has reached: the maximal violating pair, and whether to stop."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from svmviz.core.manual_pairs import ManualPairs
from svmviz.exercises.questions.answers import as_shown
from svmviz.exercises.questions.dice import Dice
from svmviz.exercises.questions.exact_run import steps_from
from svmviz.exercises.questions.exactly import (
    factor,
    numbers_in,
    require,
    scene_of,
    shown,
)
from svmviz.exercises.questions.pair_problems import (
    MOST_STEPS,
    POINTS,
    Bounds,
    PairGiven,
    run_until,
    start_of,
)
from svmviz.exercises.questions.question import (
    Answer,
    Answers,
    Blank,
    Question,
    Unfair,
)
from svmviz.explain.lines import Line, Sentence, Table, say
from svmviz.explain.numbers import signed
from svmviz.model.scene import Scene

SETS = {"i": "I_up", "j": "I_low"}  # that each of the pair comes from


class PairQuestion(Question[PairGiven]):
    kind, given_type, cases = "pair", PairGiven, ("go_on", "stop")

    def __init__(self, given: PairGiven) -> None:
        super().__init__(given)
        require(len(given.points) == POINTS and {y for _, _, y in given.points} == {-1, 1})
        require(1 <= len(given.pairs) <= MOST_STEPS and given.C > 0 and given.tolerance > 0)
        self.state = steps_from(start_of(given.points, given.C), given.pairs)[-1].after
        self.tolerance, self._bounds = Fraction(given.tolerance, 4), Bounds(self.state)
        require(self._bounds.is_fair(self.tolerance))

    @classmethod
    def draw(cls, dice: Dice, case: str | None) -> PairGiven:
        """The tolerance is chosen first and apart from the case, so that it tells nothing."""
        stops = (case or dice.pick(cls.cases)) == "stop"
        tolerance, shows_f = dice.pick((3, 4, 5, 6)), dice.random() < 0.5
        while True:
            with suppress(Unfair):
                return run_until(stops, PairGiven((), 0, (), tolerance, shows_f), dice)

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
            say("question.pair.setting", C=shown(state.bounds[0]), b=shown(state.b)),
            Table([*headings, say(f"question.pair.column.{column}")], rows),
            say("question.pair.conventions"),
            say("question.pair.task", tolerance=shown(self.tolerance)),
        ]

    @cached_property
    def blanks(self) -> list[Blank]:
        options = tuple((word, say(f"question.pair.option.{word}")) for word in ("yes", "no"))
        return [
            *(Blank(name, say(f"question.pair.label.{name}"), "points") for name in SETS.values()),
            *(Blank(name, say(f"question.pair.label.{name}")) for name in (*SETS, "gap")),
            Blank("stop", say("question.pair.label.stop"), "choice", options),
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
        return say(f"question.pair.hint.{name}")

    def working(self, name: str) -> list[Line]:
        bounds, beta, answer = self._bounds, self._bounds.beta, as_shown(self.key[name])
        if name in SETS:
            members = bounds.sets[SETS[name]]
            rows = [[str(t), shown(self._error(t)), shown(beta[t])] for t in sorted(members)]
            headings = [
                say("closing.column.point"),
                say("question.pair.column.E"),
                say("question.pair.column.beta"),
            ]
            return [say(f"question.pair.working.{name}", point=answer), Table(headings, rows)]
        if name == "gap":
            terms = f"{shown(beta[bounds.i])} − {factor(beta[bounds.j])}"
            return [say("question.pair.working.gap", terms=terms, gap=answer)]
        if name == "stop":
            values = {"tolerance": shown(self.tolerance), "i": bounds.i, "j": bounds.j}
            return [say(f"question.pair.working.{answer}", **values)]
        members, positive = bounds.sets[name], bounds.where(lambda y, alpha, C: y > 0)
        parts = {"positive": _braced(members & positive), "negative": _braced(members - positive)}
        return [say(f"question.pair.working.{name}", **parts, points=_braced(members))]

    @property
    def scene(self) -> Scene:
        scene = scene_of(self.given.points, self.given.C / 4)
        settings = replace(scene.settings, rule="max-violating", tol=float(self.tolerance))
        pairs = ManualPairs.opening(self.given.pairs, pauses=True)
        return replace(scene, settings=settings, manual_pairs=pairs)


def _braced(points: frozenset[int]) -> str:
    return f"{{{as_shown(points) if points else ' '}}}"


QUESTION = PairQuestion
