"""An empty presentation with our size, theme, master and layouts, made from python-pptx's own."""

from typing import Any

import pptx
from lxml import etree
from pptx.opc.constants import RELATIONSHIP_TYPE as RELATIONSHIP
from pptx.presentation import Presentation

from svmviz.export.slides import style
from svmviz.export.slides.composing import DECK_TITLE_SIZES, TITLE_HEIGHT, TITLE_SIZES, UNDER_TITLE
from svmviz.export.slides.office_xml import (
    NAMESPACES,
    SCHEME,
    SLOTS,
    centipoints,
    element,
    emu,
    fill,
)
from svmviz.export.slides.pages import HEIGHT, WIDTH, Box
from svmviz.export.slides.powerpoint_shapes import Label, body_settings, rule
from svmviz.figures.theme import THEMES

NAME = "svmviz"
COVER, BULLETS, TITLE_ONLY, BLANK = "Title Slide", "Title and Content", "Title Only", "Blank"
CHINESE_FONT = "Microsoft YaHei"  # the Latin one stays Calibri, which is no wider than ours
TITLE_SIZE, COVER_SIZE = TITLE_SIZES[0][0], DECK_TITLE_SIZES[0][0]
TITLE_BOX = Box(style.MARGIN, style.TITLE_TOP, style.INNER_WIDTH, TITLE_HEIGHT)
_BODY_TOP = style.TITLE_TOP + TITLE_HEIGHT + UNDER_TITLE
_BODY_BOX = Box(style.MARGIN, _BODY_TOP, style.INNER_WIDTH, style.BODY_BOTTOM - _BODY_TOP)
_DATE_BOX = style.NUMBER_BOX._replace(left=style.NUMBER_BOX.left - 160, width=160)
_NOTES_PICTURE = Box(40, 72, 640, 360)


def place(shape: Any, box: Box) -> None:
    shape.left, shape.top, shape.width, shape.height = map(emu, box)


def empty_presentation(theme: str) -> Presentation:
    presentation = pptx.Presentation()
    presentation.slide_width, presentation.slide_height = emu(WIDTH), emu(HEIGHT)
    del presentation.element.sldSz.attrib["type"]
    _forget_the_template(presentation)
    _set_theme(presentation.slide_master, theme)
    _set_master(presentation.slide_master)
    for layout in list(presentation.slide_layouts):
        if layout.name not in (COVER, BULLETS, TITLE_ONLY, BLANK):
            presentation.slide_layouts.remove(layout)
    _set_cover(presentation.slide_layouts.get_by_name(COVER))
    _add_notes_master(presentation)
    return presentation


def _forget_the_template(presentation: Any) -> None:
    """Its thumbnail, its statistics and its author's printer."""
    unwanted = (
        RELATIONSHIP.THUMBNAIL,
        RELATIONSHIP.EXTENDED_PROPERTIES,
        RELATIONSHIP.PRINTER_SETTINGS,
    )
    for relationships in (presentation.part.package._rels, presentation.part.rels):
        for key in [key for key, each in relationships.items() if each.reltype in unwanted]:
            relationships.pop(key)


def _set_theme(master: Any, theme: str) -> None:
    mapping = master.element.find("p:clrMap", NAMESPACES)
    if theme == "dark":
        mapping.attrib.update({"bg1": "dk1", "tx1": "lt1", "bg2": "dk2", "tx2": "lt2"})
    part = master.part.part_related_by(RELATIONSHIP.THEME)
    root = etree.fromstring(part.blob)
    for name, slot in (*SLOTS.items(), ("blue", "hlink"), ("i", "folHlink")):
        colour = getattr(THEMES[theme], name)[1:].upper()
        entry = root.find(f".//a:clrScheme/a:{mapping.get(slot)}", NAMESPACES)
        entry[:] = [element(f'<a:srgbClr val="{colour}"/>')]
    for font in root.xpath("//a:ea | //a:font[@script='Hans']", namespaces=NAMESPACES):
        font.set("typeface", CHINESE_FONT)
    for named in root.xpath(". | //a:clrScheme | //a:fontScheme", namespaces=NAMESPACES):
        named.set("name", NAME)
    root.find("a:objectDefaults", NAMESPACES).clear()  # gradients and shadows on new shapes
    part.blob = etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)


def _set_placeholder(shape: Any, box: Box, anchor: str, first_level: str = "") -> None:
    place(shape, box)
    body = shape.element.txBody
    body.replace(body[0], element(body_settings(anchor)))
    if first_level:
        body.replace(body[1], element(f"<a:lstStyle>{first_level}</a:lstStyle>"))


def _level(size: float, colour: str, align: str = "l") -> str:
    return (
        f'<a:lvl1pPr marL="0" indent="0" algn="{align}"><a:buNone/>'
        f'<a:defRPr sz="{centipoints(size)}">{fill(colour)}</a:defRPr></a:lvl1pPr>'
    )


def _set_master(master: Any) -> None:
    title, body, date, footer, number = master.placeholders
    _set_placeholder(title, TITLE_BOX, "t")
    _set_placeholder(body, _BODY_BOX, "t")
    for shape, box, align in (
        (footer, style.SECTION_BOX, "l"),
        (date, _DATE_BOX, "r"),
        (number, style.NUMBER_BOX, "r"),
    ):
        _set_placeholder(shape, box, "t", _level(style.FOOTER_SIZE, SCHEME.muted, align))
    (heading,) = master.element.xpath("//p:titleStyle/a:lvl1pPr")
    heading.set("algn", "l")
    heading[-1].attrib.update({"sz": str(centipoints(TITLE_SIZE)), "b": "1"})
    for depth, level in enumerate(master.element.xpath("//p:bodyStyle/*/a:defRPr")):
        level.set("sz", str(centipoints(style.SIZES["detail" if depth else "point"])))


def _set_cover(layout: Any) -> None:
    title, subtitle, *_ = layout.placeholders
    line = style.TITLE_PAGE_RULE
    above = Box(line.left, line.top - 264, WIDTH - 2 * line.left, 240)
    below = above._replace(top=line.top + 32, height=160)
    _set_placeholder(title, above, "b", _level(COVER_SIZE, SCHEME.ink))
    _set_placeholder(subtitle, below, "t", _level(style.SIZES["point"], SCHEME.muted))
    number = 1 + max(shape.shape_id for shape in layout.shapes)
    layout.shapes.element.append(element(rule(Label(number, "Rule"), line, SCHEME.blue)))


def _add_notes_master(presentation: Any) -> None:
    """python-pptx leaves it out of the presentation's list, and its picture at 4:3."""
    master = presentation.notes_master
    place(next(each for each in master.placeholders if each.element.ph_idx == 2), _NOTES_PICTURE)
    key = presentation.part.relate_to(master.part, RELATIONSHIP.NOTES_MASTER)
    listed = f'<p:notesMasterIdLst><p:notesMasterId r:id="{key}"/></p:notesMasterIdLst>'
    presentation.element.sldMasterIdLst.addnext(element(listed))
