"""The front page's three doors, and its map of the course. The player marks what is finished."""

import html
from functools import cache

from svmviz.content import text
from svmviz.course.contents import NAMES, numbered
from svmviz.course.outline import opening_question, passages
from svmviz.course.prose import to_html

Kinds = tuple[tuple[str, str], ...]  # of problem, each with the lesson that sets it


@cache
def doors_and_map(language: str, kinds: Kinds) -> str:
    def words(key: str) -> str:
        return html.escape(text(f"start.{key}", language))

    first = passages(NAMES[0], language)[0].address
    doors = "".join(
        f'<a data-door="{name}" href="{address}"><b>{words(f"door.{name}")}</b>'
        f"{words(f'behind.{name}')}</a>"
        for name, address in {"learn": first, "lab": "./", "teach": "teach"}.items()
    )
    resume = f'<a class="sv-action sv-main" data-resume hidden>{words("resume")} <span></span></a>'
    lessons = "".join(_lesson(name, language, kinds) for name in NAMES)
    return (
        f'{resume}<nav class="sv-doors">{doors}</nav>'
        f"<h2>{words('map')}</h2><p>{words('map_key')}</p>"
        f'<div class="sv-course-map">{lessons}</div>'
        f"<p>{words('remembered')} <button data-forget>{words('forget')}</button></p>"
    )


def _score(kind: str, language: str) -> str:
    keys = f"question.{kind}.title", "problem.solved_count", "problem.unaided_count"
    title, solved, unaided = (html.escape(text(key, language)) for key in keys)
    counts = f"{solved} <b></b> · {unaided} <b></b>"
    return f'<p class="sv-score" data-score="{kind}" hidden>{title} · {counts}</p>'


def _lesson(name: str, language: str, kinds: Kinds) -> str:
    parts = [passage for passage in passages(name, language) if not passage.line]
    links = "".join(
        f'<a href="{part.address}" data-progress="{name} {part.part}"'
        f"{' data-optional' * part.is_optional}>{html.escape(part.part_title)}</a>"
        for part in parts
    )
    title = f'<a href="{parts[0].address}">{html.escape(numbered(name, language))}</a>'
    question = to_html(opening_question(name, language))
    scores = "".join(_score(kind, language) for kind, lesson in kinds if lesson == name)
    return f"<section><h3>{title}</h3>{question}<div>{links}</div>{scores}</section>"
