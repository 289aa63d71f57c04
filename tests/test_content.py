import re
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import pytest

from svmviz.content import catalogue, equations
from svmviz.core.loop import Ending
from svmviz.core.pair_update import BiasCase
from svmviz.core.rules import Reason
from svmviz.course.contents import NAMES
from svmviz.explain.formula import formula
from svmviz.figures.theme import THEMES
from svmviz.player.markup import mathml, rich

ROOT = Path(__file__).parent.parent


def test_every_key_that_the_code_names_is_in_the_catalogue():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "svmviz").rglob("*.py"))
    keys = re.findall(r'(?<!board\.)\b_?(?:say|text)\(\s*"([\w.]+)"', source)
    keys += [f"error.{key}" for key in re.findall(r'InputError\(\s*"([\w.]+)"', source)]
    for name in NAMES:
        files = [
            path
            for path in (ROOT / "svmviz" / "course").rglob("*.py")
            if name in (path.stem, path.parent.name)
        ]
        code = "".join(path.read_text(encoding="utf-8") for path in files)
        keys += [f"{name}.{key}" for key in re.findall(r'board\.(?:say|text)\(\s*"([\w.]+)"', code)]
        keys += [f"unsuitable.{key}" for key in re.findall(r'Unsuitable\(\s*"([\w.]+)"', code)]
    keys += [f"step.choose.{reason.name.lower()}" for reason in Reason]
    keys += [f"step.bias.{case.name.lower()}" for case in BiasCase]
    keys += [f"cli.ending.{ending.name.lower()}" for ending in Ending if ending != Ending.OVERFLOW]
    assert len(keys) > 100
    assert set(keys) - catalogue().keys() == set()


def test_all_mathematics_converts_to_mathml():
    sources = [rich(words) for key, words in catalogue().items() if not key.startswith("sidebar.")]
    for key, latex in equations().items():
        kind, name = key.split(".", 1)
        sources.append(
            mathml(
                formula(name, 2).with_symbols() if kind == "formula" else latex.replace(" & ", " ")
            )
        )
    for source in sources:
        root = ElementTree.fromstring(f"<p>{source}</p>")
        assert "\\" not in "".join(root.itertext())
        assert all({"lspace", "rspace"} <= set(sign.attrib) for sign in root.iter("mo"))


def _spaced(node):
    """The symbols, with a blank for each space that the MathML asks for."""
    left, right = (" " * (node.get(side, "0") != "0") for side in ("lspace", "rspace"))
    inside = " " if node.tag == "mspace" else node.text or "".join(map(_spaced, node))
    return left + inside + right


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        ("{} = {}", " = "),
        ("{} - b", " − b"),
        ("-a - (-b) = -1", "−a − (−b) = −1"),
        (r"[0, \; -1]", "[0,  −1]"),
        (r"2 \|w\|^2 - |s|", "2‖w‖2 − |s|"),
        (r"b \sum_{y = +1} a + \sum_t c", "b ∑y=+1 a + ∑t c"),
        (r"\min_t y - \max(0, 1)", "mint y − max(0, 1)"),
        (r"y \Delta a", "yΔa"),
        (r"\infty - 1", "∞ − 1"),
    ],
)
def test_mathematics_states_its_own_spaces(latex, expected):
    assert _spaced(ElementTree.fromstring(mathml(latex))) == expected


@pytest.mark.parametrize("name", THEMES)
def test_the_page_and_the_player_share_their_colours(name):
    page = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text())["theme"][name]
    assert (page["backgroundColor"], page["textColor"]) == (THEMES[name].paper, THEMES[name].ink)
