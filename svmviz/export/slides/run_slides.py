"""A run, a sweep or a comparison as slides. A stop in the Lab gets its slides from here too."""

from collections.abc import Sequence
from dataclasses import replace

from svmviz.content import text
from svmviz.explain.lines import Sentence, say
from svmviz.explain.step import PHASES
from svmviz.export.plan import Plan
from svmviz.export.shots import WHOLE, Shot, stills
from svmviz.export.slides.blocks import blocks_of, is_live
from svmviz.export.slides.deck import Block, Deck, Item, Paragraph, Slide, Text, plain
from svmviz.export.slides.panels import BETWEEN, PLANE, compared_names, panel, phrases, with_clip
from svmviz.export.slides.spans import joined, sentence_spans
from svmviz.export.slides.stage import Sight, Stage

# Beside the plane. With the working too, a second chart would leave a step's plane too small.
OF_A_PHASE = {"bounds": ["box"], "peak": ["parabola"], "clip": ["box"]}
OF_A_MODE = {"evaluate": ["errors", "held_out"], "sweep": ["paths"]}
SIDE_BY_SIDE = ("tune", "compare", "sweep")  # whose figures need the width, and whose words are few


def run_deck(plan: Plan) -> Deck:
    stage, options = Stage(plan), plan.options
    slides = [_exported(stage, stage.at(shot)) for shot in stills(plan)]
    if plan.has_film:
        slides.insert(len(slides) - plan.has_closing, _film(stage))
    title = options.title
    if plan.has_title_slide and not title:
        mode = plan.display.mode
        title = text(
            "export.untitled" if mode == "train" else f"deck.untitled.{mode}", stage.language
        )
    subtitle = joined([phrases(stage, stage.model), plain(plan.sampling or "")], BETWEEN)
    return Deck(title, subtitle, tuple(slides), stage.language, options.theme)


def _exported(stage: Stage, sight: Sight) -> Slide:
    layout = stage.plan.layout
    if layout == "plane-dual":
        return without_working(slide_of(stage, sight, [PLANE, "objective"]))
    if layout == "plane":
        return without_working(slide_of(stage, sight, [PLANE]))
    return slide_of(stage, sight, usual_panels(stage, sight))


def _film(stage: Stage) -> Slide:
    """Its still is its end, which is all that a printed slide has of it."""
    plan = stage.plan
    sight = stage.at(Shot(plan.frames[-1]), shows_working=False)
    beside = ["objective"] if plan.has_phases and plan.layout != "plane" else []
    plane, *others = (
        panel(stage, sight, name)
        for name in (PLANE, *beside, *OF_A_MODE.get(plan.display.mode, ()))
    )
    moving = with_clip(plane, stage, PLANE, plan.options.first, plan.options.last)
    title = text(f"deck.film.{plan.display.mode}", stage.language)
    return Slide(plain(title), figures=(moving, *others), are_figures_equal=True)


def usual_panels(stage: Stage, sight: Sight) -> list[str]:
    """The plane, and whatever else the step or the mode is about."""
    if compared := compared_names(stage):
        return compared
    beside = OF_A_MODE.get(stage.plan.display.mode, [])
    if is_a_step(stage, sight):
        phase = sight.shot.phase
        beside = OF_A_PHASE.get("clip" if phase == WHOLE else PHASES[phase], [])
    return beside if stage.static.get("isPlaneless") else [PLANE, *beside]


def is_a_step(stage: Stage, sight: Sight) -> bool:
    """Of SMO itself, with a pair and phases."""
    return stage.plan.has_phases and 0 < sight.shot.frame < stage.closing


def slide_of(stage: Stage, sight: Sight, panels: Sequence[str], has_numbers: bool = True) -> Slide:
    language, mode = stage.language, stage.plan.display.mode
    heading = [sight.heading] if mode == "train" else [say(f"mode.{mode}"), sight.heading]
    if sight.shot.phase != WHOLE:
        heading.append(say(f"phase.{PHASES[sight.shot.phase]}"))
    # Narration that explains the working is the speaker's. In most modes it is the finding itself.
    found, working, spoken = sight.summary, sight.working, sight.narration
    if mode == "sweep":
        found, working = [each for each in working if isinstance(each, Sentence)], []
    elif not stage.plan.has_phases:
        found, spoken = [*found, *spoken], []
    points = [sentence_spans(each, language) for each in found if has_numbers or not is_live(each)]
    if mode in SIDE_BY_SIDE and points:
        points = [joined(points, BETWEEN)]
    blocks = [*map(Paragraph, points), *blocks_of(working, language, has_numbers)]
    if mode == "compare":
        blocks.append(Paragraph(phrases(stage, stage.model), "detail"))
    if not has_numbers:
        spoken = [*filter(is_live, found), *spoken]
    return Slide(
        phrases(stage, heading),
        tuple(Item(group, waits=False) for group in _grouped(blocks)),
        tuple(panel(stage, sight, name, has_numbers) for name in panels),
        _paragraph(spoken, language),
        are_figures_equal=mode in SIDE_BY_SIDE,
    )


def _grouped(blocks: Sequence[Block]) -> list[tuple[Block, ...]]:
    """A page may end between any two, but not between a sentence and what it introduces."""
    groups: list[tuple[Block, ...]] = []
    for block in blocks:
        last = groups[-1][-1] if groups else None
        if (
            isinstance(last, Paragraph)
            and last.role == "detail"
            and not isinstance(block, Paragraph)
        ):
            groups[-1] += (block,)
        else:
            groups.append((block,))
    return groups


def _paragraph(sentences: Sequence[Sentence], language: str) -> tuple[Text, ...]:
    whole = joined((sentence_spans(each, language) for each in sentences), " ")
    return (whole,) if whole else ()


def without_working(slide: Slide) -> Slide:
    """Its findings are left to the speaker."""
    blocks = (block for item in slide.items for block in item.blocks)
    found = (each.text for each in blocks if isinstance(each, Paragraph) and each.role == "point")
    are_equal = slide.are_figures_equal or len(slide.figures) == 2
    return replace(slide, items=(), prose=(*found, *slide.prose), are_figures_equal=are_equal)
