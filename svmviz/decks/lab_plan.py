"""A stop in the Lab, solved as its mode needs, as a plan that slides can be made from."""

from dataclasses import dataclass, field

from svmviz.core.jit import Floats
from svmviz.explain.lines import Sentence
from svmviz.export.options import Options
from svmviz.export.plan import Plan
from svmviz.export.slides.order import DeckOptions
from svmviz.export.slides.stage import KeptLines
from svmviz.figures.view import View
from svmviz.io.lecture import LabStop
from svmviz.model.display import Display
from svmviz.model.scene import Scene
from svmviz.model.tasks import task_for
from svmviz.player.frame_parts import Frames
from svmviz.player.frames import FrameBuilder
from svmviz.player.protocol import ErrorMap
from svmviz.session.modes import Modes, lab_view
from svmviz.session.stops import session_at
from svmviz.session.visit import Visit


@dataclass(frozen=True)
class LabPlan(Plan):
    shown: Frames
    format: str
    options: Options
    view: View
    scene: Scene
    display: Display
    has_phases: bool = field()  # without the default that a plan has
    error_map: ErrorMap | None  # in Tune
    about_the_map: list[Sentence]

    @property
    def step_count(self) -> int:
        return self.shown.closing - 1

    @property
    def task(self) -> str:
        return task_for(self.scene.settings).name

    @property
    def rows(self) -> Floats:
        return self.scene.points.rows

    def builder(self) -> Frames:
        return self.shown


def lab_plan(stop: LabStop, options: DeckOptions) -> LabPlan:
    """Raises InputError if the scene cannot be solved."""
    visit = Visit()
    session = visit.session = session_at(stop, options.language)
    while True:
        kept = KeptLines(options.language)
        shown = Modes(visit, kept, is_idle=True).shown()
        if shown.error:
            raise shown.error
        if shown.frames and not shown.has_more:
            break
    return LabPlan(
        shown.frames, "pptx", Options(theme=options.theme, language=options.language),
        lab_view(session), session.workspace.on_show, session.display,
        isinstance(shown.frames, FrameBuilder),
        shown.error_map, kept.sentences(shown.error_map.note) if shown.error_map else [],
    )  # fmt: skip
