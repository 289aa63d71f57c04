"""One visitor's export: their choices, its preview, and the file being made."""

import re
from pathlib import Path
from typing import Any

from svmviz.core.run import Run
from svmviz.explain.step import PHASES
from svmviz.export.job import Export
from svmviz.export.options import FORMATS, Options
from svmviz.export.plan import Plan
from svmviz.export.plan_frames import PlanFrames
from svmviz.export.shots import FRAME_RATE, Shot, shots
from svmviz.model.scene import Scene
from svmviz.player.assets import lab_assets
from svmviz.player.frames import FrameBuilder, Json
from svmviz.player.markup import Markup
from svmviz.session.desk import Desk
from svmviz.session.fairness import in_time
from svmviz.session.link import Link, Request


class Exporting:
    def __init__(self) -> None:
        self.film: FrameBuilder | None = None  # of the run on show, while the choices are open
        self.format = "mp4"
        self.choices: dict[str, Any] = {}  # by the names of `Options`; the rest are its defaults
        self.job: Export[bytes] | None = None
        self._run: Run | None = None
        self._scene: Scene | None = None

    def open(self, film: FrameBuilder, scene: Scene, frame: int, phase: int, theme: str) -> None:
        """The choices start from what the Lab shows. The steps of another run mean nothing."""
        if film.run is not self._run:
            self.choices |= {"first": None, "last": None}
        self.film, self._run, self._scene = film, film.run, scene
        step = frame if 0 <= frame < film.closing else None
        is_phase = step and 0 <= phase < len(PHASES)
        self.choices |= {"step": step, "phase": PHASES[phase] if is_phase else None}
        self.choices.setdefault("theme", theme)

    def close(self) -> None:
        self.film = None

    def choose(self, name: str, value: object) -> None:
        if name in ("format", "by"):  # each has its own limit
            self.choices.pop("most_steps", None)
        if name == "format":
            self.format = str(value)
        else:
            self.choices[name] = value

    @property
    def offered(self) -> tuple[str, ...]:
        """The choices that make a difference to the chosen format."""
        kind = FORMATS[self.format]
        if self.format == "png":
            used = [name for name in kind.choices if name != "phase" or self.choices["step"]]
            return ("step", *used)
        return ("first", "last", *["most_steps"] * bool(kind.most_steps), *kind.choices)

    def plan(self) -> Plan:
        """Raises InputError if the choices do not go together."""
        assert self.film
        chosen = {name: value for name, value in self.choices.items() if name in self.offered}
        options = Options(**chosen, language=self.film.language)
        return Plan(self.film.run, self.format, options, self.film.view, self._scene)

    def start(self, plan: Plan) -> None:
        self.discard()
        self.job = Export(plan, Path.read_bytes, yielding=True)

    def discard(self) -> None:
        if self.job:
            self.job.cancel()
        self.job = None


def file_name(plan: Plan) -> str:
    words = re.findall(r"[^\W_]+", plan.options.title[:60].lower())
    return f"{'-'.join(words) or 'svmviz'}.{plan.format}"


class PreviewLink(Link):
    """Sends the preview the very pictures that the export will photograph."""

    def __init__(self, desk: Desk, plan: Plan) -> None:
        super().__init__(desk)
        self.plan, self._showing, self._shots = plan, PlanFrames(plan), shots(plan)

    @property
    def language(self) -> str:
        return self.plan.options.language

    def kit(self) -> Json:
        return lab_assets(self.language, self.plan.task)

    def keep(self, request: Request) -> None:
        """The Lab behind it does that."""

    def answer(self, request: Request, markup: Markup) -> Json:
        plan, showing = self.plan, self._showing
        answer: Json = {"rev": str(hash(plan))}
        wanted = request.get("frames", [])
        if request.get("rev") != answer["rev"]:
            # The start of a run shows little, so the preview opens on its first step.
            wanted = [next((n for n, shot in enumerate(self._shots) if _is_poster(shot)), 0)]
            answer["stage"] = showing.static_data() | {
                "resolution": plan.options.resolution,
                "durations": [1000 * shot.length / FRAME_RATE for shot in self._shots],
                "plays": plan.format in ("gif", "mp4"),
                "poster": wanted[0],
            }
        wanted = [n for n in wanted if 0 <= n < len(self._shots)]
        answer["pictures"] = {str(n): showing.picture(self._shots[n]) for n in in_time(wanted)}
        markup.templates |= showing.markup.templates
        return answer


def _is_poster(shot: Shot) -> bool:
    return shot.frame > 0 and shot.glide is None
