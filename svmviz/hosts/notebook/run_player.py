"""A displayed run: the player with nothing to edit, and frames made as it asks for them."""

import weakref

from svmviz.content import DEFAULT_LANGUAGE
from svmviz.core.run import Run
from svmviz.export.options import Options
from svmviz.export.plan import RunPlan
from svmviz.export.plan_frames import PlanFrames
from svmviz.hosts.direct import BriefScheduler
from svmviz.hosts.notebook.widget import PlayerWidget
from svmviz.model.scene import Names
from svmviz.player.assets import lab_assets
from svmviz.player.markup import Markup
from svmviz.player.protocol import Json, Reply, Request
from svmviz.session.endpoint import unless_held
from svmviz.session.lab_endpoint import frames_for

REV = "run"  # what is on show never changes


class RunPlayer(PlayerWidget):
    """Once released, it plays for as long as the user keeps the run. Then its picture is back."""

    def __init__(self, run: Run, names: Names) -> None:
        self._run, self._names, self._words = weakref.ref(run), names, repr(run)
        self._held: Run | None = run
        self._frames: PlanFrames | None = None
        super().__init__(DEFAULT_LANGUAGE)
        weakref.finalize(run, self.close).atexit = False

    def __repr__(self) -> str:
        return self._words

    @property
    def nbytes(self) -> int:
        return self._held.nbytes + self._held.problem.X.nbytes if self._held else 0

    def release(self) -> None:
        self._held = self._frames = None

    def _plan(self, format_: str = "png") -> RunPlan:
        self._held = self._run()
        assert self._held
        return RunPlan(self._held, format_, Options(), own_names=self._names, needs_plane=False)

    def _respond(self, view: str, request: Request) -> Reply | None:
        self._held = self._run()
        if self._held is None:
            return None
        frames = self._frames = self._frames or PlanFrames(self._plan("html"))
        markup, is_new = Markup(self._language), request.rev != REV
        static_data: Json | None = None
        if is_new:
            frames.markup = markup  # so that the reply has the templates of these lines
            static_data = frames.static_data()
        return Reply(
            id=request.id,
            rev=REV,
            assets=unless_held(lab_assets, frames.plan.look, request),
            static_data=static_data,
            frames=frames_for(
                request, is_new, frames.builder, len(frames.plan.rows), BriefScheduler(), markup
            ),
            templates=markup.templates,
        )
