"""The XML of the shapes that python-pptx has no way to make."""

from typing import NamedTuple

from svmviz.export.slides.office_xml import emu, escaped, fill, frame
from svmviz.export.slides.pages import Box

_RECTANGLE = '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>'
_TABLE = "http://schemas.openxmlformats.org/drawingml/2006/table"


class Label(NamedTuple):
    number: int  # which no other shape on the slide has
    name: str
    description: str = ""  # for those who cannot see it

    @property
    def xml(self) -> str:
        description = f' descr="{escaped(self.description)}"' if self.description else ""
        return f'<p:cNvPr id="{self.number}" name="{escaped(self.name)}"{description}/>'


def body_settings(anchor: str = "t", inset: float = 0, wraps: bool = True) -> str:
    insets = " ".join(f'{side}Ins="{emu(inset)}"' for side in "ltrb")
    wrap = "square" if wraps else "none"
    return f'<a:bodyPr wrap="{wrap}" {insets} anchor="{anchor}"><a:noAutofit/></a:bodyPr>'


def _shape(label: Label, kind: str, outline: str, body: str, paragraphs: str) -> str:
    return (
        f"<p:sp><p:nvSpPr>{label.xml}{kind}</p:nvSpPr><p:spPr>{outline}</p:spPr>"
        f"<p:txBody>{body}<a:lstStyle/>{paragraphs}</p:txBody></p:sp>"
    )


def text_box(label: Label, box: Box, body: str, paragraphs: str, ground: str = "") -> str:
    outline = frame(box) + _RECTANGLE + (fill(ground) if ground else "<a:noFill/>")
    return _shape(label, '<p:cNvSpPr txBox="1"/><p:nvPr/>', outline, body, paragraphs)


def placeholder(label: Label, role: str, paragraphs: str, box: Box | None = None) -> str:
    """`role` has the attributes that find its place and style in the layout."""
    kind = f'<p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr><p:nvPr><p:ph {role}/></p:nvPr>'
    return _shape(label, kind, frame(box) if box else "", "<a:bodyPr/>", paragraphs)


def rule(label: Label, box: Box, colour: str) -> str:
    outline = f"{frame(box)}{_RECTANGLE}{fill(colour)}<a:ln><a:noFill/></a:ln>"
    return _shape(label, '<p:cNvSpPr/><p:nvPr userDrawn="1"/>', outline, "<a:bodyPr/>", "<a:p/>")


def with_picture(shape: str, label: Label, box: Box, picture: str) -> str:
    """A shape with Office math, and the picture that other programs show in its place.

    LibreOffice takes a choice that requires just a14, and then stretches an equation of one row,
    and drops one of several rows and any formula among words. Asking for p14 too, which every
    PowerPoint with equations has, makes it take the picture.
    """
    kind = (
        '<p:cNvSpPr txBox="1"><a:spLocks noRot="1" noChangeAspect="1" noTextEdit="1"/></p:cNvSpPr>'
        "<p:nvPr/>"
    )
    ground = f'<a:blip r:embed="{picture}"/><a:stretch><a:fillRect/></a:stretch>'
    outline = f"{frame(box)}{_RECTANGLE}<a:blipFill>{ground}</a:blipFill>"
    return (
        f'<mc:AlternateContent><mc:Choice Requires="a14 p14">{shape}</mc:Choice><mc:Fallback>'
        f"{_shape(label, kind, outline, '<a:bodyPr/>', '<a:p/>')}"
        "</mc:Fallback></mc:AlternateContent>"
    )


def table_frame(label: Label, box: Box, grid: str) -> str:
    return (
        f"<p:graphicFrame><p:nvGraphicFramePr>{label.xml}<p:cNvGraphicFramePr>"
        '<a:graphicFrameLocks noGrp="1"/></p:cNvGraphicFramePr><p:nvPr/></p:nvGraphicFramePr>'
        f"{frame(box).replace('a:xfrm', 'p:xfrm')}"
        f'<a:graphic><a:graphicData uri="{_TABLE}">{grid}</a:graphicData></a:graphic>'
        "</p:graphicFrame>"
    )
