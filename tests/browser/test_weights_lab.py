import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_balancing_the_classes_moves_the_boundary(visit):
    lab = visit("?preset=imbalanced").shows(status="optimal")
    before = lab.trace("plane", "boundary")
    lab.choose("Class weights", "Balanced")
    expect(lab.sidebar).to_contain_text("C₊ = 4")
    assert lab.shows().trace("plane", "boundary") != before
    expect(lab.part("summary")).to_contain_text("Recall")
    lab.press("Home", "ArrowRight")
    expect(lab.shows(step=1).panel("box")).to_contain_text("C₊")
