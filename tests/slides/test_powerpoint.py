"""Opens what `write_pptx` wrote."""

import os
import shutil
import subprocess
import zipfile
from io import BytesIO
from types import SimpleNamespace
from unicodedata import normalize

import av
import pptx
import pypdfium2
import pytest
from lxml import etree
from PIL import Image

from svmviz.decks.lecture_deck import deck_of, lesson_lecture
from svmviz.export.slides.deck import (
    Clip,
    Code,
    Deck,
    Equation,
    Figure,
    Item,
    Paragraph,
    Piece,
    Slide,
    Span,
    Table,
    plain,
)
from svmviz.export.slides.office_xml import NAMESPACES
from svmviz.export.slides.order import DeckOptions
from svmviz.export.slides.powerpoint import write_pptx

pytestmark = pytest.mark.browser

HOSTILE = '</a:t><b>&amp; "$x^2$" {title}\x00\x0b\ufffe 间隔'
SHOWN = '</a:t><b>&amp; "$x^2$" {title}��� 间隔'
TERMS = tuple(Piece("+", rf"\alpha_{{{n}}} y_{{{n}}}", f"0.{n}5") for n in range(1, 15))


def chart(height):
    return {"data": [{"type": "scatter", "x": [0, 1], "y": [0, height]}], "layout": {}}


def hand_made(language="en", theme="light"):
    clip = Clip(2, lambda: iter([(Figure(chart(1)), 15), (Figure(chart(-1)), 15)]))
    moving = Figure(chart(1), plain(HOSTILE), clip=clip)
    simple = Paragraph((Span("Keep "), Span(r"\alpha_t \le C", "math")))
    hard = Paragraph((Span("The width is "), Span(r"\frac{2}{\|w\|}", "math")))
    table = Table(
        (plain("Class"), (Span("x_1", "math"),)),
        ((plain(HOSTILE), plain("1.5")), (plain("b"), plain("−2"))),
    )
    items = (
        Item((simple,), ((Span("Of "), Span("10^2", "math")),), waits=False),
        Item((hard, Equation((Piece("", "W", "7"), *TERMS), "✓")), (plain(HOSTILE),)),
        Item((table,)),
        Item((Code("if a < b:\n    return 1"),)),
    )
    many = tuple(Item((Paragraph(plain(f"Line {n}")),)) for n in range(16))
    slides = (
        Slide(plain(HOSTILE), items, section=HOSTILE),
        Slide(plain("Moving"), many, (moving,), section="Lab"),
    )
    return Deck(HOSTILE, plain("A subtitle"), slides, language, theme)


def written(deck, folder, **options):
    path = folder / "deck.pptx"
    order = SimpleNamespace(deck=lambda: deck, deck_options=DeckOptions(**options))
    shares = list(write_pptx(order, path))
    assert shares == sorted(shares)
    assert shares[-1] == 1
    return path


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return written(hand_made(), tmp_path_factory.mktemp("hand_made"))


@pytest.fixture(scope="module")
def slides(path):
    return list(pptx.Presentation(path).slides)


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    """A real part, in Chinese, dark, and without video."""
    options = {"language": "zh", "theme": "dark", "has_video": False}
    deck = deck_of(lesson_lecture("smo", "zh", "box"), DeckOptions(**options))
    return deck, written(deck, tmp_path_factory.mktemp("lesson"), **options)


def find(owner, query):
    return etree._Element.xpath(getattr(owner, "element", owner), query, namespaces=NAMESPACES)


def part(path, name):
    with zipfile.ZipFile(path) as package:
        return etree.fromstring(package.read(name))


def test_titles_are_placeholders_and_stay_text(path, slides):
    assert [slide.shapes.title.text for slide in slides] == [SHOWN, SHOWN, "Moving", "Moving"]
    assert slides[0].placeholders[1].text == "A subtitle"
    presentation = pptx.Presentation(path)
    assert presentation.core_properties.title == SHOWN
    assert find(presentation, "//p14:section/@name") == ["Untitled", SHOWN, "Lab"]
    numbers = [find(slide, "string(//a:fld[@type='slidenum'])") for slide in slides]
    assert numbers == ["", "2", "3", "4"]


def test_nothing_is_outside_a_wide_slide(path, lesson):
    for presentation in map(pptx.Presentation, (path, lesson[1])):
        width, height = presentation.slide_width, presentation.slide_height
        assert width * 9 == height * 16
        master = presentation.slide_master
        assert max(shape.left + shape.width for shape in master.shapes) > 0.95 * width
        for sheet in (master, *presentation.slide_layouts, *presentation.slides):
            for frame in find(sheet, "//a:xfrm | //p:xfrm"):
                left, top, across, down = (int(v) for each in frame[:2] for v in each.values())
                assert 0 <= left <= left + across <= width
                assert 0 <= top <= top + down <= height


def test_ids_are_unique_and_every_reference_leads_somewhere(slides):
    for slide in slides:
        shapes = find(slide, "//p:cNvPr[not(ancestor::mc:Fallback)]/@id")
        for ids in (shapes, find(slide, "//p:cTn/@id")):
            assert len(ids) == len(set(ids))
        assert find(slide, "//mc:Fallback//p:cNvPr/@id") == find(slide, "//mc:Choice//p:cNvPr/@id")
        assert set(find(slide, "//@spid")) <= set(shapes)
        assert set(find(slide, "//@r:embed | //@r:link")) <= set(slide.part.rels)
        assert not find(slide, "//a14:m[not(ancestor::mc:Choice)] | //p:txBody[not(a:p)]")
        for choice in find(slide, "//mc:Choice"):
            assert set(choice.get("Requires").split()) <= set(choice.nsmap)
        order = [etree.QName(child).localname for child in slide.element]
        assert order in (["cSld", "clrMapOvr"], ["cSld", "clrMapOvr", "timing"])


def test_a_long_equation_has_rows_values_a_verdict_and_a_picture(slides):
    (both,) = find(slides[1], "//mc:AlternateContent[.//m:oMathPara]")
    assert len(find(both, ".//a:p/a14:m/m:oMathPara")) > 1
    assert find(both, ".//m:lim//m:t/text()") == ["7", *(term.value for term in TERMS)]
    assert "".join(find(both, ".//m:t/text()")).count("✓") == 1
    picture = slides[1].part.related_part(*find(both, "mc:Fallback//@r:embed"))
    assert Image.open(BytesIO(picture.blob)).getchannel("A").getextrema() == (0, 255)


def test_only_hard_mathematics_among_words_is_office_math(slides):
    (simple,) = (each for each in slides[1].shapes if each.has_text_frame and "Keep" in each.text)
    assert normalize("NFKC", simple.text) == "Keep αt ≤ C"
    assert find(simple, ".//a:r[a:rPr/@baseline < 0][a:rPr/@i = 1]/a:t/text()") == ["t"]
    assert find(slides[1], "//a:p[a14:m/m:oMath/m:f]/a:r/a:t/text()") == ["The width is "]


def test_tables_code_and_notes(slides):
    (table,) = (shape.table for shape in slides[1].shapes if shape.has_table)
    cells = [[cell.text for cell in row.cells] for row in table.rows]
    assert cells == [["Class", "x1"], [SHOWN, "1.5"], ["b", "−2"]]
    (code,) = (shape for shape in slides[1].shapes if shape.name.startswith("Code"))
    assert code.text == "if a < b:\v    return 1"
    assert slides[1].notes_slide.notes_text_frame.text == f"Of 10²\n\n{SHOWN}"


def test_each_click_shows_one_line(slides):
    def kind(number):
        return find(slides[1], f"string(//p:cNvPr[@id={number}]/@name)").split()[0]

    clicks = find(slides[1], "//p:cTn[@nodeType='mainSeq']/p:childTnLst/p:par")
    shown = [[kind(number) for number in find(click, ".//@spid")] for click in clicks]
    assert shown == [["Text", "Equation"], ["Table"], ["Code"]]


def test_a_clip_plays_at_the_last_click_of_its_last_page(slides):
    still, video = (find(slide, "//p:pic")[0] for slide in slides[2:])
    assert not find(still, ".//a:videoFile")
    assert find(video, ".//@descr") == find(still, ".//@descr") == [SHOWN]
    poster = slides[3].part.related_part(*find(video, ".//a:blip/@r:embed"))
    assert poster is slides[2].part.related_part(*find(still, ".//a:blip/@r:embed"))
    assert Image.open(BytesIO(poster.blob)).width == pytest.approx(3 * video.cx / 9525, abs=1)
    film = slides[3].part.related_part(*find(video, ".//a:videoFile/@r:link"))
    assert film.content_type == "video/mp4"
    with av.open(BytesIO(film.blob)) as opened:
        assert opened.streams.video[0].codec.name == "h264"
    last = find(slides[3], "//p:cTn[@nodeType='clickEffect']")[-1]
    assert find(last, ".//p:cmd[@cmd='playFrom(0.0)']//@spid") == [str(video.shape_id)]
    assert find(last, ".//@dur") == ["2000"]


def test_every_equation_of_a_part_is_office_math_with_its_numbers(lesson):
    deck, path = lesson
    blocks = [block for slide in deck.slides for item in slide.items for block in item.blocks]
    equations = [block for block in blocks if isinstance(block, Equation)]
    slides = pptx.Presentation(path).slides
    shapes = [each for slide in slides for each in find(slide, "//p:sp[.//m:oMathPara]")]
    assert len(shapes) == len(equations) > 3
    for shape, equation in zip(shapes, equations, strict=True):
        values = [piece.value for piece in equation.pieces if piece.value]
        assert find(shape, ".//m:lim//m:t/text()") == values
        letters = normalize("NFKC", "".join(find(shape, ".//m:t/text()")))
        assert letters.count("α") == sum(each.latex.count(r"\alpha") for each in equation.pieces)
    assert not any(find(slide, "//a:videoFile") for slide in slides)


def test_language_and_theme(lesson):
    presentation = pptx.Presentation(lesson[1])
    prose = "//a:r/a:rPr[not(a:latin)]/@lang"
    assert {tag for slide in presentation.slides for tag in find(slide, prose)} == {"zh-CN"}
    theme = part(lesson[1], "ppt/theme/theme1.xml")
    assert find(theme, "//a:minorFont/a:ea/@typeface") == ["Microsoft YaHei"]
    (paper,) = find(presentation.slide_master, "//p:clrMap/@bg1")
    assert find(theme, f"//a:clrScheme/a:{paper}/*/@val") == ["0E1117"]


def test_libreoffice_shows_every_slide_with_its_equations(lesson, tmp_path):
    if not (shutil.which("soffice") or os.environ.get("SVMVIZ_REQUIRE_TOOLS")):
        pytest.skip("needs LibreOffice Impress")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", lesson[1]]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    pages = pypdfium2.PdfDocument(tmp_path / "deck.pdf")
    for slide, page in zip(pptx.Presentation(lesson[1]).slides, pages, strict=True):
        assert bare(slide.shapes.title.text) in bare(page.get_textpage().get_text_range())
        picture = page.render().to_pil().convert("L")  # a pixel to a point
        assert picture.getpixel((2, 2)) < 30
        for frame in find(slide, "//mc:Fallback//a:xfrm"):
            left, top, width, height = (int(v) / 12700 for each in frame for v in each.values())
            assert picture.crop((left, top, left + width, top + height)).getextrema()[1] > 150


def bare(words):
    return "".join(words.split())
