"""Moodle XML: a category for each kind, of cloze ("embedded answers") questions."""

import base64
import re
from functools import cache, partial
from html import escape
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from svmviz.exercises.homework_file import SavedSet
from svmviz.exercises.lms.markup import Html
from svmviz.exercises.lms.spellings import right_spellings, slip_spellings, typing_advice
from svmviz.exercises.lms.variants import pools, set_name
from svmviz.exercises.questions.bank import AnyQuestion
from svmviz.exercises.questions.question import Blank
from svmviz.explain.lines import Sentence, say

FILES = "@@PLUGINFILE@@"  # the folder of those that come with a text
# A box is as wide as its longest alternative, which would tell of the answer. So the last one,
# which matches anything, is this long.
BOX_WIDTHS = {"number": 14, "points": 28}


def moodle_xml(saved: SavedSet) -> bytes:
    quiz, parent = Element("quiz"), set_name(saved)
    for pool in pools(saved):
        # A single slash would start a subcategory.
        path = f"$course$/top/{parent}/{pool.title.replace('/', '//')}"
        _add_text(SubElement(quiz, "question", type="category"), "category", path)
        quiz.extend(_cloze(name, each, saved.language) for name, each in pool.variants.items())
    indent(quiz, "")
    file: bytes = tostring(quiz, "UTF-8", xml_declaration=True)
    return file


def _add_text(parent: Element, tag: str, words: str) -> Element:
    child = SubElement(parent, tag)
    SubElement(child, "text").text = words
    return child


def _add_html(parent: Element, tag: str, markup: str, pictures: dict[str, bytes]) -> None:
    child = _add_text(parent, tag, markup)
    child.set("format", "html")
    for name, picture in pictures.items():
        file = SubElement(child, "file", name=name, path="/", encoding="base64")
        file.text = base64.b64encode(picture).decode()


def _cloze(name: str, question: AnyQuestion, language: str) -> Element:
    cloze = Element("question", type="cloze")
    _add_text(cloze, "name", name)
    asked, solved = Html(language, FILES), Html(language, FILES)
    problem = asked.problem(question, partial(_field, question, language), typing_advice(question))
    _add_html(cloze, "questiontext", problem, asked.pictures)
    _add_html(cloze, "generalfeedback", solved.solution(question), solved.pictures)
    return cloze


def _field(question: AnyQuestion, language: str, blank: Blank) -> str:
    """Worth one mark. Moodle takes the first alternative that matches."""
    slips = {
        words: f"#{_in_html(_plain(say(f'slip.{slip}'), language))}"
        for words, slip in slip_spellings(question, blank).items()
    }
    if blank.form == "choice":
        alternatives = [
            ("=" if word == question.key[blank.name] else "%0%")
            + _in_html(_plain(meaning, language))
            + slips.get(word, "")
            for word, meaning in blank.options
        ]
        return f"{{1:MULTICHOICE:{'~'.join(alternatives)}}}"
    right = right_spellings(question, blank)
    alternatives = [f"={_pattern(words)}" for words in right]
    alternatives += [f"%0%{_pattern(words)}{slips[words]}" for words in slips if words not in right]
    hint = _in_html(_plain(question.hint(blank.name), language))
    alternatives.append(f"%0%{'*' * BOX_WIDTHS[blank.form]}#{hint}")
    return f"{{1:SHORTANSWER:{'~'.join(alternatives)}}}"


def _plain(sentence: Sentence, language: str) -> str:
    """For a menu or a pop-up, which MathJax does not reach."""
    return _converted(sentence.key, tuple(sentence.values.items()), *sentence[2:], language)


@cache
def _converted(
    key: str, values: tuple[tuple[str, str], ...], marks: str, subject: str, language: str
) -> str:
    return Sentence(key, dict(values), marks, subject).plain(language)


def _pattern(words: str) -> str:
    """A bare * would match anything."""
    return re.sub(r"[*}]", r"\\\g<0>", words)


def _in_html(words: str) -> str:
    """Moodle decodes entities once before it takes this as HTML, and has no escape for a tilde."""
    twice = escape(escape(words, quote=False), quote=False)
    return re.sub(r"[#}]", r"\\\g<0>", twice).replace("~", "\N{TILDE OPERATOR}")
