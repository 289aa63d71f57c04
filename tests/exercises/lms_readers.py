"""Reads and grades the two files by the rules of Moodle and of Canvas, with none of our code."""

import base64
import html
import io
import re
from typing import NamedTuple
from zipfile import ZipFile

from lxml import etree


class Alternative(NamedTuple):
    words: str
    is_right: bool
    feedback: str = ""


class Field(NamedTuple):
    type: str
    alternatives: list[Alternative]

    def match(self, typed: str) -> Alternative | None:
        """The first that fits, whatever the case. Only in Moodle is * a wildcard."""
        for each in self.alternatives:
            pattern = re.escape(each.words)
            if self.type == "SHORTANSWER":
                bits = re.split(r"(?<!\\)\*", each.words)
                pattern = ".*".join(re.escape(bit.replace(r"\*", "*")) for bit in bits)
            if re.fullmatch(pattern, typed.strip(), re.IGNORECASE):
                return each
        return None

    def accepts(self, typed: str) -> bool:
        return bool((found := self.match(typed)) and found.is_right)


class Item(NamedTuple):
    name: str
    text: str  # without its fields
    fields: list[Field]
    solution: str
    pictures: dict[str, bytes]  # by the address that the HTML may use


def _unquoted(words: str) -> str:
    return html.unescape(words).replace(r"\}", "}").replace(r"\#", "#")


def _cloze_field(kind: str, body: str) -> Field:
    alternatives = []
    for each in re.split(r"(?<!\\)~", body):
        found = re.fullmatch(r"(=|%0%)(.+?)(?:(?<!\\)#(.*))?", each, re.DOTALL)
        assert found, each
        feedback = _unquoted(found[3] or "")
        alternatives.append(Alternative(_unquoted(found[2]), found[1] == "=", feedback))
    assert any(each.is_right for each in alternatives)
    assert kind == "SHORTANSWER" or len(alternatives) > 1
    return Field(kind, alternatives)


def moodle_pools(file: bytes) -> dict[str, list[Item]]:
    """By category."""
    field = re.compile(r"\{1:(SHORTANSWER|MULTICHOICE):(.+?)(?<!\\)\}", re.DOTALL)
    pools: dict[str, list[Item]] = {}
    for question in etree.fromstring(file).xpath("/quiz/question"):
        if question.get("type") == "category":
            pool = pools.setdefault(question.findtext("category/text"), [])
            continue
        assert question.get("type") == "cloze"
        pictures = {}
        for part in question.xpath("*[@format='html']"):
            files = {
                f"@@PLUGINFILE@@{each.get('path')}{each.get('name')}": base64.b64decode(each.text)
                for each in part.xpath("file[@encoding='base64']")
            }
            assert set(re.findall('src="(.*?)"', part.findtext("text"))) == set(files)
            pictures |= files
        text = question.findtext("questiontext/text")
        fields = [_cloze_field(*each) for each in field.findall(text)]
        solution = question.findtext("generalfeedback/text")
        name = question.findtext("name/text")
        pool.append(Item(name, field.sub("", text), fields, solution, pictures))
    return pools


def without_namespace(file: bytes) -> etree._Element:
    return etree.fromstring(re.sub(rb' xmlns="[^"]*"', b"", file, count=1))


def canvas_pools(file: bytes) -> dict[str, list[Item]]:
    """By question group."""
    package = ZipFile(io.BytesIO(file))
    manifest = without_namespace(package.read("imsmanifest.xml"))
    assert {"imsmanifest.xml", *manifest.xpath("//file/@href")} == set(package.namelist())
    [path] = manifest.xpath("//resource[@type='imsqti_xmlv1p2']/file/@href")
    pictures = {
        f"%24IMS-CC-FILEBASE%24/{each}": package.read(each)
        for each in manifest.xpath("//resource[@type='webcontent']/file/@href")
    }
    quiz, pools = without_namespace(package.read(path)), {}
    idents = quiz.xpath("//section/@ident | //item/@ident")
    assert len(set(idents)) == len(idents)
    for group in quiz.xpath("assessment/section/section"):
        assert group.findtext("selection_ordering/selection/selection_number") == "1"
        items = [_canvas_item(each, pictures) for each in group.findall("item")]
        assert {len(each.fields) for each in items} == {int(group.findtext(".//points_per_item"))}
        pools[group.get("title")] = items
    return pools


def _canvas_item(item: etree._Element, pictures: dict[str, bytes]) -> Item:
    [kind] = item.xpath(".//qtimetadatafield[fieldlabel='question_type']/fieldentry/text()")
    assert kind == "fill_in_multiple_blanks_question"
    text, fields = item.findtext("presentation/material/mattext"), []
    assert len(text) <= 16 * 1024, "Canvas would drop the text"
    for response in item.findall("presentation/response_lid"):
        place = f"[{response.get('ident').removeprefix('response_')}]"
        assert text.count(place) == 1
        text = text.replace(place, "")
        listed = response.xpath("render_choice/response_label/material/mattext/text()")
        fields.append(Field(kind, [Alternative(each.strip(), True) for each in listed]))
    solution = item.findtext("itemfeedback[@ident='general_fb']//mattext")
    return Item(item.get("title"), text, fields, solution, pictures)
