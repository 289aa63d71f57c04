"""What the player would show of a plan, as sentences, formulas and traces instead of HTML."""

from typing import NamedTuple

from svmviz.content import catalogue
from svmviz.explain.lines import Line, Sentence, say
from svmviz.export.plan import Plan
from svmviz.export.plan_frames import PlanFrames
from svmviz.export.shots import BIAS, Shot
from svmviz.figures.theme import Traces
from svmviz.player.markup import Filled, Markup
from svmviz.player.protocol import Json

# These only say what to press. Each is the end of a key, which a task may have prefixed.
_LEFT_OUT = ("closing.invitation", "sweep.start")


class KeptLines(Markup):
    """Frames hold a number for each line, by which it can be had back."""

    def __init__(self, language: str) -> None:
        super().__init__(language)
        self._lines: list[Line] = []

    def __call__(self, line: Line) -> Filled:
        self._lines.append(line)
        return str(len(self._lines) - 1), None

    def html(self, line: Line) -> str:
        return self(line)[0]

    def lines(self, *held: Filled | str) -> list[Line]:
        numbers = " ".join(each if isinstance(each, str) else each[0] for each in held).split()
        return [line for n in numbers if (line := _for_a_slide(self._lines[int(n)]))]

    def sentences(self, *held: Filled | str) -> list[Sentence]:
        return [line for line in self.lines(*held) if isinstance(line, Sentence)]


def _for_a_slide(line: Line) -> Line | None:
    """A sentence that speaks of the screen has another wording, under `on_a_slide`."""
    if not isinstance(line, Sentence):
        return line
    if line.key.endswith(_LEFT_OUT):
        return None
    key = f"on_a_slide.{line.key}"
    return line._replace(key=key) if key in catalogue() else line


class Sight(NamedTuple):
    """One step, one phase of it, or one end."""

    shot: Shot
    heading: Sentence
    summary: list[Sentence]  # of a run's result
    working: list[Line]
    narration: list[Sentence]
    traces: Traces
    state: Json  # as the player has it


class Stage:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.language = plan, plan.options.language
        self._frames = PlanFrames(plan)
        self._frames.markup = self.kept = KeptLines(self.language)
        self.static = self._frames.static_data()
        self.closing, self.notice = self._frames.builder.closing, self._frames.builder.notice

    def at(self, shot: Shot, shows_working: bool = True) -> Sight:
        frames = self._frames.picture(shot)["frames"]
        frame = frames[str(shot.frame)]
        # Until its last phase, a step shows the model that the step before left.
        state = frames[str(shot.frame - (shot.phase < BIAS))]["state"]
        summary = self.kept.sentences(*frame.get("summary", ()))
        phases = frame["phases"][: shot.phase + 1]
        traces = self.static["traces"] | state["traces"]
        working = self.kept.lines(*phases[-1]["working"])
        if "summary" in frame and not shows_working:
            working = []
        else:
            for phase in phases:
                traces |= phase["layer"]
        if self.notice and shot.frame == self.closing:
            summary = [self.notice.sentence]
        (heading,) = self.kept.sentences(frame["heading"])
        narration = self.kept.sentences(*phases[-1]["caption"])
        return Sight(shot, heading, summary, working, narration, traces, state)

    @property
    def model(self) -> list[Sentence]:
        """The kernel and the settings, in phrases."""
        units = [] if self.static["standardised"] is None else [say("legend.standardised")]
        return self.kept.sentences(*self.static["model"]) + units
