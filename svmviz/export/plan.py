"""What an export will hold. Making a plan is quick, and finds every fault in the choices."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from svmviz.content import text
from svmviz.core.run import Run
from svmviz.errors import InputError
from svmviz.explain.step import PHASES
from svmviz.export.options import FORMATS, Options
from svmviz.figures.view import View
from svmviz.model.presets import in_language
from svmviz.model.scene import Names, Scale, Scene
from svmviz.model.tasks import has_plane, task_of

WRITERS = {
    "html": "page:write_html",
    "mp4": "video:write_mp4",
    "gif": "video:write_gif",
    "pdf": "photographs:write_pdf",
    "png": "photographs:write_png",
    "csv": "table:write_csv",
    "tex": "document:write_latex",
}


def sample(steps: range, count: int) -> Sequence[int]:
    """Half go to the earliest steps, where most happens. The rest thin out up to the last."""
    if len(steps) <= count:
        return steps
    early = count // 2
    later = np.geomspace(early, len(steps), count - early + 1)[1:].round().astype(int)
    places = np.maximum(np.arange(1, count + 1), np.pad(later, (early, 0)))
    return [steps[place - 1] for place in places.tolist()]


@dataclass(frozen=True)
class Plan:
    run: Run
    format: str
    options: Options
    view: View | None = None  # None: around the points
    scene: Scene | None = None  # that the run solves, for the user's own units and names
    own_names: Names = field(default_factory=Names)  # of a run that has no scene
    needs_plane: bool = True  # false where the other panels will do

    def __post_init__(self) -> None:
        options, steps = self.options, len(self.run.steps)
        if FORMATS[self.format].is_drawn and self.needs_plane and not has_plane(self.run.problem):
            raise InputError("export.features", count=self.run.problem.X.shape[1])
        for name in ("first", "last", "step"):
            if (getattr(options, name) or 0) > steps:
                raise InputError("export.beyond", value=getattr(options, name), steps=steps)
        if options.last is not None and (options.first or 0) > options.last:
            raise InputError("export.backwards", first=options.first, last=options.last)
        if self.format == "png" and (options.first, options.last) != (None, None):
            raise InputError("export.one_step")
        if options.phase and not (self.format == "png" and options.step):
            raise InputError("export.phase")
        if self.format == "mp4" and any(side % 2 for side in options.resolution):
            raise InputError("export.even")
        limit = self.step_limit
        if limit and options.most_steps is not None and not 2 <= options.most_steps <= limit:
            raise InputError(
                "between", name="most_steps", low=2, high=limit, value=options.most_steps
            )

    @property
    def writer(self) -> str:
        return f"svmviz.export.{WRITERS[self.format]}"

    @property
    def task(self) -> str:
        return task_of(self.run.problem).name

    @property
    def scale(self) -> Scale | None:
        return self.scene.scale if self.scene else None

    @property
    def names(self) -> Names:
        return (
            in_language(self.scene.names, self.options.language) if self.scene else self.own_names
        )

    @property
    def by_phase(self) -> bool:
        """Whether each step gets a picture for each phase."""
        return self.options.by == "phase" and self.format in ("mp4", "gif", "pdf")

    @property
    def step_limit(self) -> int | None:
        most = FORMATS[self.format].most_steps
        return most and most // (len(PHASES) if self.by_phase else 1)

    @property
    def most_steps(self) -> int | None:
        usual = FORMATS[self.format].usual_steps
        return usual and (self.options.most_steps or usual // (len(PHASES) if self.by_phase else 1))

    @property
    def has_opening(self) -> bool:
        if self.options.step is not None:
            return self.options.step == 0
        return not self.options.first and self.format != "png"

    @property
    def has_closing(self) -> bool:
        return self.options.step is None and self.options.last is None

    @property
    def chosen(self) -> range:
        """The steps that were asked for, counted from 1."""
        options = self.options
        if options.step is not None:
            return range(max(options.step, 1), options.step + 1)
        if self.format == "png":
            return range(0)
        last = len(self.run.steps) if options.last is None else options.last
        return range(options.first or 1, last + 1)

    @cached_property
    def steps(self) -> Sequence[int]:
        """Those of them that are shown."""
        return sample(self.chosen, self.most_steps or len(self.chosen))

    @cached_property
    def frames(self) -> list[int]:
        """The same with the opening and the closing, as a `FrameBuilder` numbers them."""
        closing = len(self.run.steps) + 1
        return [0] * self.has_opening + list(self.steps) + [closing] * self.has_closing

    @property
    def sampling(self) -> str | None:
        """The sentence that tells of steps left out, if any are."""
        if len(self.steps) == len(self.chosen):
            return None
        unbroken = max(
            kept for kept, step in zip(self.steps, self.chosen, strict=False) if kept == step
        )
        numbers = {"shown": len(self.steps), "total": len(self.chosen), "unbroken": unbroken}
        return text(
            "export.sampling", self.options.language, **{k: f"{n:,}" for k, n in numbers.items()}
        )
