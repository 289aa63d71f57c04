"""What the player is told, so that it shows a plan."""

from functools import lru_cache

from svmviz.content import text
from svmviz.explain.model import model_line
from svmviz.explain.numbers import significant
from svmviz.export.options import FORMATS
from svmviz.export.plan import Plan
from svmviz.export.shots import BIAS, Shot
from svmviz.figures.view import View, aspect_for
from svmviz.model.tasks import task_of
from svmviz.player.frames import FrameBuilder, with_points
from svmviz.player.markup import Markup
from svmviz.player.protocol import Json


class PlanFrames:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.markup = plan, Markup(plan.options.language)
        problem = plan.run.problem
        self._rows = (
            plan.scene.points.rows if plan.scene else task_of(problem).rows(problem.X, problem.y)
        )
        view = plan.view or View.around(self._rows[:, :2], aspect_for(plan.task, plan.scale))
        playable = not FORMATS[plan.format].is_photographed
        self.builder = FrameBuilder(plan.run, view, plan.options.language, playable, plan.scene)
        # Successive shots share their frames.
        self._frame = lru_cache(maxsize=2)(lambda k: self.builder.frame(k, self.markup))

    def static_data(self) -> Json:
        plan, builder, markup = self.plan, self.builder, self.markup
        options, rows = plan.options, self._rows
        notice = builder.notice and builder.notice._replace(remedies=())
        speed = significant(options.speed or 0)
        return with_points(
            builder.static_data(markup), plan.task, rows, plan.names, builder.view, notice, markup
        ) | {
            "title": options.title,
            "model": [markup(phrase) for phrase in model_line(plan.run)],
            "sampling": plan.sampling,
            "kept": plan.frames,
            "look": {name: getattr(options, name) for name in ("layout", "theme", "by", "speed")}
            | {"speedLabel": text("transport.per_second", options.language, count=speed)},
        }

    def picture(self, shot: Shot) -> Json:
        """A cursor, and the frames that it needs."""
        # Until its last phase, a step shows the model that the step before left.
        needed = [shot.frame - 1, shot.frame] if shot.phase < BIAS else [shot.frame]
        frames = {}
        for k in needed:
            frame = self._frame(k)
            traces = frame["state"]["traces"]
            if shot.glide:
                traces = traces | self.builder.glide(shot.glide[0], k, shot.glide[1])
            state = {"traces": traces, "readouts": frame["state"]["readouts"]}
            frames[str(k)] = frame | {"state": state}
        return {"cursor": {"frame": shot.frame, "phase": shot.phase}, "frames": frames}
