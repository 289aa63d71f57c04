"""A paper as HTML, for the preview and for the browser to print."""

from html import escape

from svmviz.content import text
from svmviz.exercises.practice_links import qr_code
from svmviz.exercises.questions.diagram_svg import diagram_svg
from svmviz.exercises.sheets import Box, Grid, Paper, Problem
from svmviz.explain.lines import say
from svmviz.player.markup import Markup


def as_html(paper: Paper, language: str) -> str:
    markup = Markup(language)
    name = f"{markup.html(say('homework.name'))} <bdi>{escape(paper.student)}</bdi>"
    has_name = bool(paper.student) or not paper.is_solution
    parts = [
        f"<header><h1>{markup.html(paper.title)}</h1>{f'<p>{name}</p>' * has_name}</header>",
        f'<p class="sv-note">{markup.html(paper.note)}</p>',
    ]
    whose = f" · <bdi>{escape(paper.student)}</bdi>" if paper.student else ""
    owner = f"<small>{markup.html(paper.owner)}{whose}</small>"
    for number, problem in enumerate(paper.problems, 1):
        title = f"<h2>{number}. {markup.html(problem.title)}</h2>"
        posed = f"<header>{title}{owner * (number > 1)}</header>{_posed(problem, markup, language)}"
        if paper.is_solution:
            body = f'<div class="sv-posed">{posed}</div>{_working(problem, markup)}'
        else:
            link = _link(problem.link, markup, language) if problem.link else ""
            room = f'<div class="sv-room">{markup.html(say("homework.working"))}</div>'
            body = f'<div class="sv-posed">{posed}{link}{room}</div>'
        parts.append(body)
    kind = "sv-solution" if paper.is_solution else "sv-sheet"
    return f'<article class="sv-paper sv-homework {kind}">{"".join(parts)}</article>'


def _posed(problem: Problem, markup: Markup, language: str) -> str:
    """One diagram stands beside the statement, and several under it."""
    spoken = text("homework.diagram", language)
    drawn = "".join(diagram_svg(each, f"{spoken} {each.title}") for each in problem.diagrams)
    statement = f"<section>{''.join(map(markup.html, problem.statement))}</section>"
    figure = f"<figure>{drawn}</figure>" if drawn else ""
    layout = "sv-beside" if len(problem.diagrams) == 1 else "sv-under"
    grids = "".join(_grid(grid, markup) for grid in problem.grids)
    boxes = f'<div class="sv-boxes" tabindex="0">{grids}</div>'  # it may scroll
    return f'<div class="{layout}">{statement}{figure}</div>{boxes}'


def _grid(grid: Grid, markup: Markup) -> str:
    def cell(box: Box) -> str:
        return f"<td>{escape(box.answer)}<small>{box.column}</small></td>"

    head = "".join(f'<th scope="col">{markup.html(label)}</th>' for label in grid.labels)
    rows = "".join(
        "<tr>"
        + (f'<th scope="row">{markup.html(label)}</th>' if label else "")
        + f"{''.join(map(cell, boxes))}</tr>"
        for label, boxes in grid.rows
    )
    corner = '<td class="sv-corner"></td>' * grid.has_row_labels
    return f"<table><tr>{corner}{head}</tr>{rows}</table>"


def _working(problem: Problem, markup: Markup) -> str:
    sections = (
        (f"<h3>{markup.html(heading)}</h3>" if heading else "") + "".join(map(markup.html, lines))
        for heading, lines in problem.working
    )
    return f'<section class="sv-worked">{"".join(sections)}</section>'


def _link(link: str, markup: Markup, language: str) -> str:
    size, runs = qr_code(link)
    path = "".join(f"M{left} {top}h{length}v1h-{length}z" for left, top, length in runs)
    return (
        f'<div class="sv-link"><svg role="img" aria-label="{text("homework.qr", language)}" '
        f'viewBox="0 0 {size} {size}" shape-rendering="crispEdges"><path d="{path}"/></svg>'
        f"<p>{markup.html(say('homework.link'))} "
        f'<a href="{escape(link)}" target="_blank" rel="noreferrer">{escape(link)}</a></p></div>'
    )
