import re
from dataclasses import dataclass, replace
from pathlib import Path
from zipfile import ZipFile

import pytest

from svmviz.decks.lecture_deck import deck_of, lesson_lecture
from svmviz.errors import InputError
from svmviz.export.slides import deck as said
from svmviz.export.slides.beamer import SOURCE, figures_name, unpack, write_beamer
from svmviz.export.slides.deck import Deck, Item, Paragraph, Piece, Slide, Span, plain
from svmviz.export.slides.order import DeckOptions
from tests.slides.typesetting import pages_of, typeset

AWKWARD = r"[a] \end{frame} 100% $x_1^2$ #1 & ~ {b} \input{c} it's <d> 😀 间隔"
ENGINES = ("pdflatex", "xelatex")


@dataclass(frozen=True)
class Order:
    made: Deck
    deck_options: DeckOptions

    def deck(self):
        return self.made


def written(deck, folder, **options):
    path = folder / "deck.zip"
    shares = list(write_beamer(Order(deck, DeckOptions(deck.language, **options)), path))
    assert shares == sorted(shares)
    assert shares[-1] == 1
    return path


def chart(caption):
    trace = {"type": "scatter", "x": [0, 1], "y": [0, 1]}
    return said.Figure({"data": [trace], "layout": {}}, plain(caption))


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    width = said.Equation(
        (Piece("", "d", "1.789"), Piece("=", r"\frac{2}{\|w\|}", "−1.5×10⁻⁷")), verdict="✓"
    )
    long_sum = said.Equation((Piece("", "W"), *[Piece("+", r"\alpha_i y_i K_{ij}", "0.25")] * 14))
    table = said.Table(
        (plain("point"), (Span("y", "math"),)),
        ((plain("[first]"), plain("−1")), (plain("*"), plain("⋮"))),
    )
    lines = (
        Item((Paragraph(plain("Opening")), width), prose=(plain(AWKWARD),)),
        Item((Paragraph(plain("Revealed"), "detail"), table)),
    )
    slides = (
        Slide(plain("Clicks"), lines, (chart("Beside"),), section=AWKWARD),
        Slide(plain(AWKWARD), (Item((long_sum, said.Code("if a[0]:\n    b = {}  # 5%"))),)),
        Slide(plain("Wide " * 40), figures=(chart("Alone"),)),
        Slide(plain("😀" * 60), figures=(chart("One"), chart("Two")), are_figures_equal=True),
    )
    return written(Deck(AWKWARD, plain("Why?"), slides, "en"), tmp_path_factory.mktemp("beamer"))


@pytest.mark.browser
@pytest.mark.parametrize("engine", ENGINES)
def test_a_click_is_a_page_and_a_users_words_stay_words(archive, engine, tmp_path):
    pages = typeset(unpack(archive, tmp_path / "a.tex"), engine)
    title, before, after, awkward, wide, compared = pages
    for page in (title, awkward):
        assert r"[a]\end{frame}100%$x_1^2$#1&~{b}\input{c}" in page
        assert "<d>[U+1F600]间隔" in page
    assert all(words in before for words in ("Opening", "1.789", "−1.5×10−7", "Beside"))
    assert "Revealed" not in before
    assert all(words in after for words in ("Opening", "Revealed", "[first]−1"))
    assert awkward.count("0.25") == 14
    assert "ifa[0]:b={}#5%" in awkward
    assert wide.count("Wide") == 40
    assert compared.count("[U+1F600]") == 60
    assert re.search("One.*Two", compared)


@pytest.mark.browser
def test_the_notes_can_be_shown_and_a_second_run_works(archive, tmp_path):
    source = unpack(archive, tmp_path / "a.tex")
    assert typeset(source)[1].count(r"\input{c}") == 1  # in the section's name
    asked = source.read_text(encoding="utf-8").replace(r"% \setbeameroption", r"\setbeameroption")
    source.write_text(asked, encoding="utf-8")
    assert typeset(source)[1].count(r"\input{c}") > 1


@pytest.mark.browser
@pytest.mark.slow
def test_a_part_of_a_lesson_compiles_in_chinese(tmp_path):
    options = DeckOptions("zh", "dark", has_video=False)
    deck = replace(deck_of(lesson_lecture("margin", "zh", "primal"), options), title="")
    source = unpack(written(deck, tmp_path, pages="part"), tmp_path / "zh.tex")
    latex = source.read_text(encoding="utf-8")
    blocks = [block for slide in deck.slides for item in slide.items for block in item.blocks]
    values = [piece.value for block in blocks for piece in getattr(block, "pieces", ())]
    assert any(values)
    assert all(pages_of(tmp_path / figures_name(source)))  # their labels are text
    for engine in ENGINES:
        pages = typeset(source, engine)
        assert len(pages) == latex.count(r"\begin{frame}")
        assert all(value.replace(" ", "") in "".join(pages) for value in values)
        assert "约束为" in "".join(pages)
        assert "[U+" not in "".join(pages)


@pytest.mark.browser
def test_unpacking_gives_each_source_its_own_figures(archive, tmp_path):
    names = ["talk.tex", "my talk.tex", "my%talk.tex", "讲义.tex", "课程.tex", f"{'a' * 240}.tex"]
    (tmp_path / SOURCE).write_text("mine")
    for name in names:
        source = unpack(archive, tmp_path / name).read_text(encoding="utf-8")
        figures = re.findall(r"\\newcommand\{\\figurefile\}\{([\w-]+\.pdf)\}", source, re.ASCII)
        assert len(pages_of(tmp_path / figures[0])) == 4
    assert len(list(tmp_path.iterdir())) == 2 * len(names) + 1
    assert (tmp_path / SOURCE).read_text() == "mine"


def test_a_source_that_cannot_be_written_leaves_the_figures_alone(tmp_path):
    with ZipFile(tmp_path / "deck.zip", "w") as packed:
        packed.writestr(SOURCE, "new")
        packed.writestr(figures_name(Path(SOURCE)), "new")
    target = tmp_path / "talk.tex"
    target.mkdir()
    figures = tmp_path / figures_name(target)
    figures.write_text("old")
    with pytest.raises(InputError):
        unpack(tmp_path / "deck.zip", target)
    assert figures.read_text() == "old"
