import re
import shutil

import pytest

from svmviz import content
from svmviz.cli import main
from svmviz.content import DEFAULT_LANGUAGE, LANGUAGES, catalogue, equations, language_for, page
from svmviz.course.contents import NAMES
from svmviz.course.prose import prose
from svmviz.player.markup import rich
from svmviz.player.protocol import Request
from svmviz.session.visit import Visit
from tests import translations

OTHERS = [language for language in LANGUAGES if language != DEFAULT_LANGUAGE]


@pytest.mark.parametrize("language", OTHERS)
def test_a_translation_is_whole_and_follows_todays_english(language):
    assert list(translations.faults(language)) == []
    assert translations.outdated(language) == []


def test_the_check_finds_each_kind_of_fault(tmp_path, monkeypatch):
    shutil.copytree(content.FOLDER, tmp_path, dirs_exist_ok=True)
    monkeypatch.setattr(translations, "FOLDER", tmp_path)
    for name, old, new in [
        ("zh/app.toml", "\nguide =", "\ngide ="),
        ("zh/story.toml", "{gain}", "{gains}"),
        ("zh/lessons/kkt.md", "{#check}", "{#quiz}"),
        ("zh/lessons/margin.md", "\n\n", "\n\n**间隔。**很重要"),
        ("en/errors.toml", "no points to train", "no samples to train"),
    ]:
        source = (tmp_path / name).read_text(encoding="utf-8")
        (tmp_path / name).write_text(source.replace(old, new, 1), encoding="utf-8")
    found = "\n".join(translations.faults("zh"))
    for fault in (
        "page.guide: missing",
        "placeholders differ",
        "check/check: missing",
        "asterisks",
    ):
        assert fault in found
    assert translations.outdated("zh") == ["errors.toml error.no_points"]


def test_every_word_in_a_formula_can_be_translated():
    sources = [*equations().values(), *catalogue().values(), page("notation"), page("guide")]
    sources += [page(f"lessons/{name}") for name in NAMES]
    words = {
        found.strip() for source in sources for found in re.findall(r"\\text\{(.*?)\}", source)
    }
    assert {f"words.{each}" for each in words} - catalogue().keys() == set()


@pytest.mark.parametrize("language", OTHERS)
def test_the_prose_and_the_strings_render(language):
    pages = [section.html for name in NAMES for section in prose(name, language).sections.values()]
    own = (
        words
        for key, words in catalogue(language).items()
        if not key.startswith(("sidebar.", "language."))
    )
    shown = re.sub("<code>.*?</code>|<[^>]*>", "", "".join([*pages, *map(rich, own)]))
    assert re.findall(r".{0,20}(?:\*\*|\\|\$|unclipped|at the optimum).{0,20}", shown) == []


@pytest.mark.parametrize(
    ("query", "browser", "language", "travels"),
    [
        ({}, "zh-CN", "zh", {"lang": "zh"}),
        ({}, "de-DE", "en", {}),
        ({"lang": "zh"}, "en-US", "zh", {"lang": "zh"}),
        ({"lang": "en"}, "zh-TW", "en", {"lang": "en"}),
        ({"lang": "../en"}, None, "en", {}),
    ],
)
def test_the_link_outranks_the_browser(query, browser, language, travels):
    visit = Visit("lab", query, language_for(browser))
    assert (visit.session.language, visit.saved(Request()).query) == (language, travels)


def test_the_command_line_speaks_chinese(capsys, tmp_path):
    assert main(["solve", "--preset", "textbook", "--lang", "zh"]) == 0
    assert "支持向量" in capsys.readouterr().out
    (file := tmp_path / "花.csv").write_text("1,2,甲\n3,4,乙\n5,6,丙\n", encoding="utf-8")
    assert main(["--lang", "zh", "solve", str(file)]) == 1
    assert re.findall("[a-z]{3,}", capsys.readouterr().err) == ["svmviz", "classes", "label"]
