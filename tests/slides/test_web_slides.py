"""Opens the HTML file, the PDF and the handout that were written."""

import re

import pypdfium2
import pytest
from axe_playwright_python.sync_playwright import Axe

from svmviz.export.browser import running_browser
from svmviz.export.slides.deck import Clip, Deck, Figure, Slide, plain
from svmviz.export.slides.handout import write_handout
from svmviz.export.slides.order import DeckOptions
from svmviz.export.slides.web import write_html, write_pdf
from tests.slides.awkward_decks import MARKUP, Order, awkward_slides, chart, equation, point

pytestmark = pytest.mark.browser

CLIP = Clip(2, lambda: iter([(chart(), 3), (chart(height=2), 3)]))
LINES = tuple(point(f"Cue {k}", equation("smo.slope"), prose=f"Prose {k}") for k in range(6))
SLIDES = (
    Slide(plain(MARKUP), LINES, (chart(MARKUP),), (plain(MARKUP),), "First lesson"),
    Slide(plain("Moving"), (point("Look"),), (chart(clip=CLIP),), section="Second lesson"),
)
PLACES = ["1", "2", "2.1", "2.2", "3", "3.1", "3.2", "4", "4.1"]

# Each block whose ink leaves its box, by more than a pixel's rounding.
SPILLING = """() => [...document.querySelectorAll(".page:not([hidden]) :is(.block, .footer)")]
  .filter((block) => {
    const box = block.getBoundingClientRect();
    const range = document.createRange();
    range.selectNodeContents(block);
    const ink = range.getBoundingClientRect();
    const slack = 0.15 * parseFloat(getComputedStyle(block).fontSize);  // a font's own leading
    return ink.right > box.right + 1 || ink.bottom > box.bottom + slack;
  }).map((block) => block.textContent)"""


def written(writer, slides, path, **options):
    deck = Deck(MARKUP, plain("A subtitle"), slides, "en")
    shares = list(writer(Order(deck, DeckOptions(**options)), path))
    assert shares == sorted(shares)
    assert 0 <= shares[0] <= shares[-1] <= 1
    return path


def texts(document):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in document]


def bookmarks(document):
    return [(m.level, m.get_title(), m.get_dest().get_index()) for m in document.get_toc()]


class Show:
    """The file in a browser."""

    def __init__(self, runner, browser, path):
        self.run, self.address, self.requests, self.errors = runner.run, path.as_uri(), [], []
        self.page = self.run(browser.new_page(has_touch=True))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(error))

    def open(self, place):
        self.run(self.page.goto("about:blank"))
        self.run(self.page.goto(f"{self.address}#{place}"))
        self.ask("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")

    def ask(self, script):
        return self.run(self.page.evaluate(script))

    def place(self):
        return self.ask("location.hash")[1:]

    def press(self, key):
        self.run(self.page.keyboard.press(key))
        return self.place()

    def words(self, selector=".page:not([hidden])"):
        return self.run(self.page.inner_text(selector))


@pytest.fixture(scope="module")
def html_file(tmp_path_factory):
    return written(write_html, SLIDES + awkward_slides(), tmp_path_factory.mktemp("web") / "a.html")


class TestHtml:
    @pytest.fixture(scope="class")
    @staticmethod
    def show(html_file):
        with running_browser() as (runner, browser):
            show = Show(runner, browser, html_file)
            yield show
        assert not show.errors
        assert all(re.match("file:|data:|blob:", address) for address in show.requests)

    def test_the_clicker_goes_forwards_and_back(self, show):
        show.open(1)
        assert [show.press("PageDown") for _ in PLACES[1:]] == PLACES[1:]
        assert [show.press("PageUp") for _ in PLACES] == [*PLACES[-2::-1], "1"]

    def test_each_click_reveals_a_line_and_the_address_keeps_the_place(self, show):
        show.open("2.1")
        assert re.findall(r"Cue \d", show.words()) == ["Cue 0", "Cue 1"]
        show.press("Space")
        assert re.findall(r"Cue \d", show.words()) == ["Cue 0", "Cue 1", "Cue 2"]
        end = show.press("End")
        assert (show.press("ArrowRight"), show.press("Home")) == (end, "1")
        show.open("999.9")
        assert show.place() == end

    def test_a_tap_and_a_swipe_turn_the_page(self, show):
        show.open(2)
        show.run(show.page.touchscreen.tap(900, 300))
        assert show.place() == "2.1"
        touch = show.run(show.page.context.new_cdp_session(show.page))
        for kind, xs in ("Start", [400]), ("Move", [500]), ("Move", [600]), ("End", []):
            event = {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": 300} for x in xs]}
            show.run(touch.send("Input.dispatchTouchEvent", event))
        show.run(show.page.wait_for_function("location.hash === '#2'"))

    def test_a_click_plays_the_clip_before_the_clicker_goes_on(self, show):
        show.open(4)
        show.press("PageDown")
        show.run(show.page.wait_for_function("document.querySelector('video').ended"))
        show.press("PageUp")
        assert show.ask("document.querySelector('video')") is None

    def test_markup_stays_text_also_in_the_notes(self, show):
        show.open(2)
        show.press("n")
        assert show.ask("document.title") == show.words(".page:not([hidden]) h1") == MARKUP
        assert show.words("aside").split("\n\n") == [MARKUP, "Prose 0", "Prose 1", "Prose 2"]
        assert show.ask("document.images.length") == 0

    def test_f_fills_the_screen(self, show):
        show.open(2)
        show.press("f")
        show.run(show.page.wait_for_function("document.fullscreenElement"))

    def test_no_ink_leaves_its_box(self, show):
        show.open(1)
        place = None
        while place != show.place():
            assert show.ask(SPILLING) == []
            place = show.place()
            show.press("PageDown")

    def test_it_is_accessible(self, show):
        show.open("2.2")
        show.press("n")
        show.ask(Axe().axe_script)
        assert show.ask("axe.run().then((found) => found.violations.map((v) => v.id))") == []

    def test_it_fits_a_narrow_window(self, show):
        show.run(show.page.set_viewport_size({"width": 400, "height": 800}))
        show.open(2)
        box = show.run(show.page.locator(".page:not([hidden])").bounding_box())
        assert (box["x"], box["width"], box["height"]) == pytest.approx((0, 400, 225))


def test_the_html_has_each_figure_once_and_no_plotly(html_file):
    source = html_file.read_text(encoding="utf-8")
    shown = re.findall(r'data-picture="(\w+)"', source)
    assert source.count("<template") == len(set(shown)) < len(shown)
    assert "Plotly." not in source
    assert "SIL Open Font License" in source


def test_the_pdf_has_a_page_for_each_click(tmp_path):
    document = pypdfium2.PdfDocument(written(write_pdf, SLIDES, tmp_path / "a.pdf"))
    cues = ["".join(re.findall(r"Cue (\d)", page)) for page in texts(document)]
    assert cues == ["", "0", "01", "012", "3", "34", "345", ""]
    assert document.get_metadata_dict()["Title"] == MARKUP
    assert bookmarks(document) == [
        (0, MARKUP, 0),
        (0, "First lesson", 1),
        (1, MARKUP, 1),
        (0, "Second lesson", 7),
        (1, "Moving", 7),
    ]
    assert {page.get_size() for page in document} == {(960, 540)}
    kinds = {each.type for page in document for each in page.get_objects()}
    assert pypdfium2.raw.FPDF_PAGEOBJ_IMAGE not in kinds


def test_the_pdf_can_have_a_page_for_each_part_and_keeps_a_maps_colours(tmp_path):
    red = {"type": "heatmap", "z": [[1, 2]], "colorscale": [[0, "#f00"], [1, "#f00"]]}
    slides = *SLIDES, Slide(plain("A map"), figures=(Figure({"data": [red], "layout": {}}),))
    document = pypdfium2.PdfDocument(written(write_pdf, slides, tmp_path / "a.pdf", pages="part"))
    cues = ["".join(re.findall(r"Cue (\d)", page)) for page in texts(document)]
    assert cues == ["", "012", "345", "", ""]
    assert document[4].render(scale=0.25).to_pil().getpixel((110, 70))[:3] == (255, 0, 0)


def test_the_handout_has_the_prose_and_true_page_numbers(tmp_path):
    slides = SLIDES + awkward_slides()[1:5]
    path = written(write_handout, slides, tmp_path / "a.pdf", pages="handout")
    document = pypdfium2.PdfDocument(path)
    pages = texts(document)
    assert re.findall(r"(?:Prose|Cue) \d", " ".join(pages)) == [f"Prose {k}" for k in range(6)]
    assert MARKUP in pages[0]
    assert all(page.endswith(str(number)) for number, page in enumerate(pages, 1))
    starts = {title: index + 1 for _, title, index in bookmarks(document)}
    for title in ("Moving", "Wide table", "Code", "One wide piece"):
        assert f"{title} {starts[title]}" in pages[0]
    for page in document:
        assert page.get_size() == pytest.approx((595, 842), abs=1.5)
        text = page.get_textpage()
        boxes = [text.get_rect(k) for k in range(text.count_rects())]
        assert all(
            left > 50 and right < 545 and low > 30 and top < 800 for left, low, right, top in boxes
        )
