"""An export in a few words."""

from svmviz.content import DEFAULT_LANGUAGE, counted, text
from svmviz.export.options import FORMATS, PRINT_SCALE
from svmviz.export.plan import Plan
from svmviz.export.shots import FRAME_RATE, shots


def contents(plan: Plan) -> str:
    language = plan.options.language
    if plan.format in ("gif", "mp4"):
        clip = shots(plan)
        length = sum(shot.length for shot in clip)
        # A GIF holds a picture for as long as it likes, where a video repeats it.
        frames = counted("frames", len(clip) if plan.format == "gif" else length, language)
        return text("export.clip", language, seconds=f"{length / FRAME_RATE:.1f}", frames=frames)
    if plan.format == "pdf":
        return counted("pages", len(shots(plan)), language)
    if plan.format == "pptx":  # long working continues on another slide
        least = plan.has_title_slide + len(shots(plan)) + plan.has_film
        return counted("slides_at_least", least, language)
    if plan.is_one_picture:
        scale = PRINT_SCALE if plan.format == "png" else 1
        width, height = (scale * side for side in plan.options.resolution)
        return text("export.picture", language, width=width, height=height)
    return counted("steps", _step_total(plan), language)


def _step_total(plan: Plan) -> int:
    """A table or a document has the steps of one machine after another."""
    if FORMATS[plan.format].is_drawn:
        return len(plan.steps)
    return sum(len(part.steps) for _, part in plan.parts)


def file_size(size: int, language: str = DEFAULT_LANGUAGE) -> str:
    if size < 1e6:
        return text("export.bytes.small", language, count=max(round(size / 1e3), 1))
    return text("export.bytes.large", language, count=f"{size / 1e6:.1f}")
