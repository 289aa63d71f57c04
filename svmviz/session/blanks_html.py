"""A problem's blanks as a form: boxes, buttons and tables. The player fills in the verdicts."""

import html
import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from svmviz.exercises.questions.answers import LONGEST
from svmviz.exercises.questions.question import Blank
from svmviz.explain.lines import Sentence
from svmviz.player.markup import Markup

MOST_COLUMNS = 3  # that a phone has room for. A longer row wraps, under its name


class BlanksHtml:
    def __init__(self, markup: Markup) -> None:
        self._markup = markup

    def html(self, blanks: Sequence[Blank]) -> str:
        rows = [list(row) for _, row in groupby(blanks, lambda blank: blank.row)]
        return "".join(
            self._table(labels, alike) if labels else "".join(map(self._loose, alike))
            for labels, alike in groupby(rows, _columns)
        )

    def _table(self, labels: list[Sentence], rows: Iterable[list[Blank]]) -> str:
        head = "".join(f'<th scope="col">{self._markup.html(each)}</th>' for each in labels)
        body = ""
        for row in rows:
            cells = "".join(f"<td>{_field(blank, self._box(blank))}</td>" for blank in row)
            body += f'<tr><th scope="row">{self._name_of(row)}</th>{cells}</tr>'
        return f'<table class="sv-blank-table"><tr><td></td>{head}</tr>{body}</table>'

    def _name_of(self, row: list[Blank]) -> str:
        return self._markup.html(row[0].row) if row[0].row else ""

    def _loose(self, row: list[Blank]) -> str:
        name = self._name_of(row)
        fields = "".join(map(self._labelled, row))
        return f'<div class="sv-blanks">{name and f"<h3>{name}</h3>"}{fields}</div>'

    def _labelled(self, blank: Blank) -> str:
        label = self._markup.html(blank.label)
        if blank.form != "choice":
            return _field(blank, f"<label>{label}{self._box(blank)}</label>")
        buttons = "".join(
            f'<label><input type="radio" name="{blank.name}" value="{html.escape(word)}">'
            f"{self._markup.html(meaning)}</label>"
            for word, meaning in blank.options
        )
        group = f' role="radiogroup" aria-labelledby="sv-label-{blank.name}"'
        return _field(blank, f'<span id="sv-label-{blank.name}">{label}</span>{buttons}', group)

    def _box(self, blank: Blank) -> str:
        name = " ".join(self._plain(each) for each in (blank.row, blank.label) if each)
        shared = (
            f'name="{blank.name}" aria-label="{name}" aria-describedby="sv-verdict-{blank.name}"'
        )
        if blank.form == "choice":
            options = "".join(
                f'<option value="{html.escape(word)}">{self._plain(meaning)}</option>'
                for word, meaning in blank.options
            )
            return f"<select {shared}><option></option>{options}</select>"
        return (
            f'<input type="text" {shared} data-form="{blank.form}" maxlength="{LONGEST}" '
            'autocapitalize="off" autocorrect="off" spellcheck="false">'
        )

    def _plain(self, sentence: Sentence) -> str:
        """Escaped, for a list's option or a box's name, which cannot hold markup."""
        shown = re.sub('<span class="sv-unseen">.*?</span>', "", self._markup.html(sentence))
        return html.escape(html.unescape(re.sub("<[^>]*>", "", shown)))


def _columns(row: list[Blank]) -> list[Sentence]:
    """Its labels, if it is to be a row of a table."""
    return [blank.label for blank in row] if row[0].row and len(row) <= MOST_COLUMNS else []


def _field(blank: Blank, content: str, attributes: str = "") -> str:
    verdict = f'<small id="sv-verdict-{blank.name}"></small>'
    return f'<div data-blank="{blank.name}"{attributes}>{content}{verdict}</div>'
