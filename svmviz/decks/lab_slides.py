"""A stop in the Lab as slides: one for its arrival, and one for each click."""

from dataclasses import replace

from svmviz.content import text
from svmviz.decks.error_map import error_map_figure
from svmviz.decks.lab_plan import lab_plan
from svmviz.explain.lines import say
from svmviz.explain.notation import Notation
from svmviz.explain.step import PHASES
from svmviz.export.figure import OF_A_STEP
from svmviz.export.shots import WHOLE, Shot
from svmviz.export.slides.deck import Figure, Item, Paragraph, Slide, plain
from svmviz.export.slides.order import DeckOptions
from svmviz.export.slides.panels import BETWEEN, PLANE, panel, phrases, with_clip
from svmviz.export.slides.run_slides import is_a_step, slide_of, usual_panels, without_working
from svmviz.export.slides.spans import bold, joined, sentence_spans
from svmviz.export.slides.stage import Sight, Stage
from svmviz.io.lecture import LabStop
from svmviz.session.lectures import stop_title

MAP = "map"


def lab_slides(stop: LabStop, options: DeckOptions) -> list[Slide]:
    lab = _Lab(stop, options)
    return [lab.slide(shot) for shot in lab.shots]


def lab_figures(stop: LabStop, options: DeckOptions) -> tuple[Figure, ...]:
    """Each panel that is on show, with a clip of the stop's steps, or else of them all."""
    return _Lab(stop, options).figures()


class _Lab:
    def __init__(self, stop: LabStop, options: DeckOptions) -> None:
        self._stop, self._options, self._plan = stop, options, lab_plan(stop, options)
        self._stage = Stage(self._plan)
        shots = [self._shot(*place) for place in stop.places]
        # What is played must make its point as a still too, and its point is where it ends.
        self.shots = shots[-1:] if stop.click == "play" else list(dict.fromkeys(shots))

    def _shot(self, step: int | None, phase: str | None) -> Shot:
        """As in the player, any step beyond the last is the result."""
        closing = self._stage.closing
        frame = closing if step is None else min(step, closing)
        has_phase = phase and self._plan.has_phases and 0 < frame < closing
        return Shot(frame, PHASES.index(str(phase)) if has_phase else WHOLE)

    def slide(self, shot: Shot) -> Slide:
        stop, options = self._stop, self._options
        if stop.click == "play" and stop.saved.display.mode == "sweep" and not options.has_video:
            return self._swept(shot)
        sight = self._sight(shot)
        names = self._usual(sight)
        if stop.showing == "figures" and is_a_step(self._stage, sight):
            names = [name for name in self._on_show(sight) if name in (PLANE, *OF_A_STEP)]
        if is_enlarged := self._enlarged in self._on_show(sight):
            names = [self._enlarged]
        slide = slide_of(self._stage, sight, [], options.has_numbers)
        if stop.showing != "equations" or not slide.items or is_enlarged:
            plays = stop.click == "play" and options.has_video
            moving = [name for name in names if name.startswith(PLANE)] or names[:1]
            figures = (self._figure(sight, name, plays and name in moving) for name in names)
            slide = replace(slide, figures=tuple(figures))
        if slide.figures and (stop.showing == "figures" or is_enlarged):
            slide = without_working(slide)
        section = text("page.lab", options.language)
        slide = replace(slide, section=section)
        if (
            stop.title
            and stop.saved.display.mode == "compare"
            and shot.frame == self._stage.closing
        ):
            return replace(slide, title=plain(stop.title))  # its heading would add nothing
        return _titled(slide, stop.title)

    def _swept(self, last: Shot) -> Slide:
        """With no video to show the change: its start, its middle and its end."""
        stop, stage = self._stop, self._stage
        first = stop.saved.step or 0
        frames = dict.fromkeys([min(first, last.frame), (first + last.frame) // 2, last.frame])
        figures = []
        for sight in (self._sight(Shot(min(frame, last.frame))) for frame in frames):
            said = slide_of(stage, sight, [], self._options.has_numbers)
            found = [b.text for i in said.items for b in i.blocks if isinstance(b, Paragraph)]
            caption = joined([bold(phrases(stage, [sight.heading])), *found], BETWEEN)
            figures.append(replace(panel(stage, sight, PLANE), caption=caption))
        language = self._options.language
        return Slide(
            plain(stop_title(stop, language)),
            (Item((Paragraph(phrases(stage, stage.model), "detail"),), waits=False),),
            tuple(figures),
            section=text("page.lab", language),
            are_figures_equal=True,
        )

    def figures(self) -> tuple[Figure, ...]:
        sight = self._sight(self.shots[0])
        names = sorted(self._on_show(sight), key=lambda name: name != self._enlarged)
        return tuple(self._figure(sight, name, self._options.has_video) for name in names)

    def _sight(self, shot: Shot) -> Sight:
        sight = self._stage.at(shot, self._stop.shows_working)
        return sight._replace(narration=sight.narration + self._plan.about_the_map)

    @property
    def _dual(self) -> str:
        return "distance" if self._stop.is_log_scale else "objective"

    @property
    def _enlarged(self) -> str:
        name = self._stop.enlarged or ""
        return self._dual if name in ("objective", "distance") else name

    def _usual(self, sight: Sight) -> list[str]:
        return usual_panels(self._stage, sight) + [MAP] * bool(self._plan.error_map)

    def _on_show(self, sight: Sight) -> list[str]:
        """In the Lab, which has room for more than a slide has."""
        names = self._usual(sight)
        if not self._plan.has_phases:
            return names
        of_a_step = OF_A_STEP if is_a_step(self._stage, sight) else ()
        return [*dict.fromkeys([*names[:1], *of_a_step, self._dual, "alphas", "kkt"])]

    def _figure(self, sight: Sight, name: str, moves: bool) -> Figure:
        plan, stop, options = self._plan, self._stop, self._options
        if plan.error_map and name == MAP:
            caption = sentence_spans(say("deck.map", Notation(plan.task)), options.language)
            return error_map_figure(plan.error_map, plan.look.theme(options.theme), caption)
        still = panel(self._stage, sight, name, options.has_numbers)
        first, last = (stop.saved.step, stop.last_step) if stop.click else (None, None)
        if first is not None and first >= plan.step_count:  # the player starts again from there
            first = last = None
        if last is not None and last > plan.step_count:
            last = None
        if not moves or not plan.step_count:
            return still
        return with_clip(still, self._stage, name, first, last)


def _titled(slide: Slide, title: str) -> Slide:
    """Its own heading still has to say which step this is."""
    if not title:
        return slide
    if slide.items and not slide.are_figures_equal:
        heading = Item((Paragraph(bold(slide.title), "detail"),), waits=False)
        return replace(slide, title=plain(title), items=(heading, *slide.items))
    if len(slide.figures) != 1:
        last = Item((Paragraph(slide.title, "detail"),), waits=False)
        return replace(slide, title=plain(title), items=(*slide.items, last))
    caption = joined([slide.title, slide.figures[0].caption], BETWEEN)
    return replace(slide, title=plain(title), figures=(replace(slide.figures[0], caption=caption),))
