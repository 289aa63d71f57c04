import os
import re
import shutil
import subprocess
from pathlib import Path

import pypdfium2
import pytest
from playwright.sync_api import expect

from svmviz.cli import main
from svmviz.content import text
from svmviz.course.contents import NAMES
from svmviz.course.prose import prose
from svmviz.session.pages import PRACTICE
from tests.harness import PATIENCE

pytestmark = pytest.mark.browser

# Names, and the notation's own words.
LATIN = {
    "Platt", "Keerthi", "Gram", "Mercer", "Sigmoid", "Fisher", "English", "Python", "Karush",
    "Kuhn", "Tucker", "sinc", "Home", "Page", "Down", "Ctrl", "Shift", "Chen", "Excel",
    "svmviz", "Bishop", "Edgar", "Anderson", "Moodle", "Canvas",
}  # fmt: skip
DEJAVU = Path("/usr/share/fonts/truetype/dejavu")
SHOWN = """() => {
  const page = document.body.cloneNode(true);
  const unread = 'code, pre, style, script, noscript, annotation, [hidden], '
    + '[data-testid="stIconMaterial"], [data-testid="stFileUploader"]';
  for (const element of page.querySelectorAll(unread)) element.remove();
  const texts = document.createTreeWalker(page, NodeFilter.SHOW_TEXT), found = [];
  while (texts.nextNode()) found.push(texts.currentNode.data);
  return found.join(" ").replace("Skip to main content", ""); // Streamlit's, and out of sight
}"""


def english_on(page):
    shown = page.evaluate(SHOWN)
    assert len(re.findall("[\u4e00-\u9fff]", shown)) > 60
    return set(re.findall(r"\b[A-Za-z][a-z]{3,}\b|\*\*", shown)) - LATIN


def test_the_language_follows_the_browser_and_changes_without_loss(visit):
    lab = visit("?preset=watermelon", locale="zh-CN").shows(points=17)
    lab.page.mouse.click(*lab.spot(0.1, 0.3))
    lab.shows(points=18).press("Home", "ArrowRight", "ArrowRight", "ArrowDown")
    expect(lab.shows(step=2).part("xName")).to_have_text("密度")
    assert english_on(lab.page) == set()
    expect(lab.page).to_have_url(re.compile("step=3&phase=choose&lang=zh&scene="))

    lab.speak("en")
    expect(lab.part("heading")).to_contain_text("Step 3 of")
    expect(lab.shows(points=18, step=2).part("xName")).to_have_text("density")
    expect(lab.page).to_have_url(re.compile("lang=en"))
    lab.page.reload()
    expect(lab.shows(points=18, step=2).part("heading")).to_contain_text("Step 3 of")
    lab.page.get_by_role("link", name="Course").first.click()
    expect(lab.part("title")).to_have_text("Margin", timeout=PATIENCE)
    lab.speak("zh")
    expect(lab.part("title")).to_have_text(prose("margin", "zh").title)


def test_no_english_is_left_on_a_page(visit):
    lab = visit(f"{NAMES[0]}?lang=zh")
    assert english_on(lab.rests().page) == set()
    for name in ("guide", "exercises", *PRACTICE):
        lab.go_to(text(f"page.{name}", "zh"))
        title = text(f"page.{PRACTICE[0] if name == 'exercises' else name}", "zh")
        expect(lab.page.get_by_role("heading", name=title).first).to_be_visible(timeout=PATIENCE)
        assert english_on(lab.rests().page) == set(), name


@pytest.mark.usefixtures("browser")
def test_exports_and_homework_in_chinese(tmp_path):
    options = ["--preset", "watermelon", "--lang", "zh", "--first", "1", "--last", "1"]
    for kind in ("pdf", "tex"):
        assert main(["export", *options, "-o", str(tmp_path / f"run.{kind}")]) == 0
    assert (
        "含糖率" in pypdfium2.PdfDocument(tmp_path / "run.pdf")[0].get_textpage().get_text_range()
    )
    assert main(["homework", "--lang", "zh", "--count", "1", "-o", str(tmp_path)]) == 0

    if not (shutil.which("xelatex") or os.environ.get("SVMVIZ_REQUIRE_TOOLS")):
        pytest.skip("needs xelatex and pdflatex, with TeX Live's Chinese packages")
    for engine, name in [
        ("xelatex", "run"),
        ("pdflatex", "run"),
        ("xelatex", "solutions/solution-01"),
    ]:
        subprocess.run(
            [engine, "-halt-on-error", f"{name}.tex"], cwd=tmp_path, check=True, capture_output=True
        )
        log = (tmp_path / f"{name.split('/')[-1]}.log").read_text(encoding="latin-1")
        assert re.findall("Overfull.*|Missing character.*", log) == []
        assert (
            "\\character{"
            not in (tmp_path / f"{name}.tex").read_text(encoding="utf-8").split("{document}")[1]
        )


@pytest.mark.usefixtures("browser")
@pytest.mark.skipif(not DEJAVU.is_dir(), reason="needs fontconfig and the DejaVu fonts")
def test_without_a_font_the_export_says_what_to_install(tmp_path, monkeypatch, capsys):
    fonts = f"<fontconfig><dir>{DEJAVU}</dir><cachedir>{tmp_path}</cachedir></fontconfig>"
    (tmp_path / "fonts.conf").write_text(fonts)
    monkeypatch.setenv("FONTCONFIG_FILE", str(tmp_path / "fonts.conf"))
    assert (
        main(["export", "--preset", "textbook", "--lang", "zh", "-o", str(tmp_path / "a.png")]) == 1
    )
    assert text("error.export.no_font", "zh", sample="中文") in capsys.readouterr().err
    assert not (tmp_path / "a.png").exists()
