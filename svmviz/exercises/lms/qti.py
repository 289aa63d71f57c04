"""A QTI 1.2 package as Canvas imports it: one quiz, which draws a question from each kind's group.

Canvas cannot draw several questions together, so each problem is one with several typed blanks.
"""

import io
from html import escape
from xml.etree.ElementTree import Element, SubElement, indent, tostring
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from svmviz.content import text
from svmviz.exercises.homework_file import SavedSet
from svmviz.exercises.lms.markup import Html
from svmviz.exercises.lms.spellings import right_spellings, typing_advice
from svmviz.exercises.lms.variants import pools, set_name
from svmviz.exercises.questions.bank import AnyQuestion
from svmviz.exercises.questions.question import Blank
from svmviz.explain.lines import Sentence, say

QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
PACKAGING = "http://www.imsglobal.org/xsd/imscp_v1p1"
PICTURES = "images"
FILES = "%24IMS-CC-FILEBASE%24"  # the package's own folder
SOLUTION = "general_fb"  # Canvas knows the general feedback by this name


def qti_zip(saved: SavedSet) -> bytes:
    name, html = set_name(saved), Html(saved.language, f"{FILES}/{PICTURES}")
    quiz = _quiz(saved, name, html)
    pictures = {f"{PICTURES}/{file}": picture for file, picture in html.pictures.items()}
    quiz_path = f"{name}/{name}.xml"
    manifest = _manifest(name, quiz_path, [*pictures])
    files = {"imsmanifest.xml": _xml(manifest), quiz_path: _xml(quiz), **pictures}
    package = io.BytesIO()
    with ZipFile(package, "w") as archive:
        for path, data in files.items():
            archive.writestr(ZipInfo(path), data, ZIP_DEFLATED)  # undated, so always the same
    return package.getvalue()


def _xml(root: Element) -> bytes:
    indent(root, "")
    file: bytes = tostring(root, "UTF-8", xml_declaration=True)
    return file


def _add(parent: Element, path: str, words: str | None = None, **attributes: str) -> Element:
    """Each tag of the path goes inside the one before. The rest is for the last."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text = words
    parent.attrib.update(attributes)
    return parent


def _manifest(name: str, quiz_path: str, pictures: list[str]) -> Element:
    manifest = Element("manifest", xmlns=PACKAGING, identifier=f"{name}-manifest")
    metadata = _add(manifest, "metadata")
    _add(metadata, "schema", "IMS Content")
    _add(metadata, "schemaversion", "1.1.3")
    _add(manifest, "organizations")
    resources = _add(manifest, "resources")
    quiz = _add(resources, "resource", identifier=name, type="imsqti_xmlv1p2")
    _add(quiz, "file", href=quiz_path)
    for k, path in enumerate(pictures):
        picture = _add(
            resources, "resource", identifier=f"{name}-{k}", type="webcontent", href=path
        )
        _add(picture, "file", href=path)
    return manifest


def _quiz(saved: SavedSet, name: str, html: Html) -> Element:
    root = Element("questestinterop", xmlns=QTI)
    title = text("lms.quiz", saved.language, name=name)
    whole = _add(_add(root, "assessment", ident=name, title=title), "section", ident="root_section")
    for pool, first in zip(pools(saved), saved.sheets[0].questions, strict=True):
        ident = f"{name}-{pool.kind}"
        group = _add(whole, "section", ident=ident, title=pool.title)
        selection = _add(group, "selection_ordering/selection")
        _add(selection, "selection_number", "1")
        _add(selection, "selection_extension/points_per_item", str(len(first.blanks)))
        for k, (variant, question) in enumerate(pool.variants.items(), 1):
            _fill_item(_add(group, "item", ident=f"{ident}-{k}", title=variant), question, html)
    return root


def _advice(question: AnyQuestion) -> list[Sentence]:
    has_choice = any(blank.form == "choice" for blank in question.blanks)
    return [*typing_advice(question), *[say("lms.typing.choice")] * has_choice]


def _field(blank: Blank) -> str:
    """Canvas cannot mix menus with typed blanks, so a choice's words stand beside it."""
    words = " / ".join(escape(word) for word, _ in blank.options)
    return f"[{_variable(blank)}]" + f"<br><small>{words}</small>" * bool(words)


def _variable(blank: Blank) -> str:
    """Unlike anything else in square brackets."""
    return f"blank_{blank.name}"


def _fill_item(item: Element, question: AnyQuestion, html: Html) -> None:
    metadata, count = _add(item, "itemmetadata/qtimetadata"), len(question.blanks)
    fields = {"question_type": "fill_in_multiple_blanks_question", "points_possible": str(count)}
    for label, entry in fields.items():
        field = _add(metadata, "qtimetadatafield")
        _add(field, "fieldlabel", label)
        _add(field, "fieldentry", entry)
    presentation, marking = _add(item, "presentation"), _add(item, "resprocessing")
    problem = html.problem(question, _field, _advice(question))
    _add(presentation, "material/mattext", f"<div>{problem}</div>", texttype="text/html")
    _add(
        marking, "outcomes/decvar", varname="SCORE", vartype="Decimal", minvalue="0", maxvalue="100"
    )
    always = _add(marking, "respcondition", **{"continue": "Yes"})
    _add(always, "conditionvar/other")
    _add(always, "displayfeedback", feedbacktype="Response", linkrefid=SOLUTION)
    for blank in question.blanks:
        _add_blank(presentation, marking, blank, right_spellings(question, blank), 100 / count)
    solution = f"<div>{html.solution(question)}</div>"
    feedback = _add(item, "itemfeedback", ident=SOLUTION)
    _add(feedback, "flow_mat/material/mattext", solution, texttype="text/html")


def _add_blank(
    presentation: Element, marking: Element, blank: Blank, right: list[str], share: float
) -> None:
    """Canvas takes every listed answer to be right, so a slip cannot have feedback here."""
    ident = f"response_{_variable(blank)}"
    response = _add(presentation, "response_lid", ident=ident)
    _add(response, "material/mattext", _variable(blank))
    listed = _add(response, "render_choice")
    answers = {f"{blank.name}-{k}": words for k, words in enumerate(right, 1)}
    for answer, words in answers.items():
        label = _add(listed, "response_label", ident=answer)
        _add(label, "material/mattext", words, texttype="text/plain")
    # As in Canvas's own exports, the first stands for them all.
    condition = _add(marking, "respcondition", **{"continue": "Yes"})
    _add(condition, "conditionvar/varequal", next(iter(answers)), respident=ident)
    _add(condition, "setvar", f"{share:.2f}", varname="SCORE", action="Add")
