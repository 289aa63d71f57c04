import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_placing_points_and_stepping_both_ways(visit):
    lab = visit().shows(status="optimal")
    lab.button("Clear").click()
    lab.shows(points=0, status="no-points")
    for spot in [(0.7, 0.3), (0.8, 0.5), (0.55, 0.2)]:
        lab.page.mouse.click(*lab.spot(*spot))
    lab.shows(points=3, status="one-class").button("Add the other class").click()
    for spot in [(0.3, 0.7), (0.45, 0.6), (0.2, 0.4)]:
        lab.page.mouse.click(*lab.spot(*spot))
    steps = lab.shows(points=6, status="optimal").count("steps")

    lab.press("Home")
    boundaries = [lab.shows(step=0).trace("plane", "boundary")]
    for step in range(1, steps + 1):
        lab.press("ArrowRight")
        boundaries.append(lab.shows(step=step).trace("plane", "boundary"))
    assert boundaries[0] == []
    assert boundaries[1] != boundaries[-1]
    for step in reversed(range(steps)):
        lab.press("ArrowLeft")
        assert lab.shows(step=step).trace("plane", "boundary") == boundaries[step]


def test_a_point_lands_where_it_was_clicked(visit):
    lab = visit("?preset=textbook", viewport={"width": 1920, "height": 1080}).shows(points=3)
    lab.page.mouse.click(*lab.pixel_of(1.5, 3.25))
    assert lab.shows(points=4).trace("plane", "positive")[-1] == pytest.approx(
        (1.5, 3.25), abs=0.02
    )
    marker = (
        lab.panel("plane").locator('.point[style*="fill: rgb(11, 99, 168)"]').last.bounding_box()
    )
    centre = marker["x"] + marker["width"] / 2, marker["y"] + marker["height"] / 2
    assert centre == pytest.approx(lab.pixel_of(1.5, 3.25), abs=3)


def test_no_click_is_lost_however_fast_and_each_is_undone_alone(visit):
    lab = visit("?preset=moons").shows(points=40)
    lab.button("Play").click()
    for spot in [lab.spot(0.05 + 0.03 * k, 0.05) for k in range(30)]:
        lab.page.mouse.click(*spot)
    lab.shows(points=70).press(*["Control+z"] * 12)
    lab.shows(points=58).press(*["Control+Shift+z"] * 2)
    assert len(lab.shows(points=60).trace("plane", "positive")) == 40


def test_drag_flip_and_erase(visit):
    lab = visit("?preset=textbook").shows(points=3)
    mouse = lab.page.mouse
    mouse.move(*lab.pixel_of(3, 3))
    mouse.down()
    mouse.move(*lab.pixel_of(2, 2), steps=12)
    expect(lab.part("status")).not_to_contain_text("0.25")  # the solution follows during the drag
    mouse.up()
    assert lab.shows(points=3).trace("plane", "positive")[0] == pytest.approx((2, 2), abs=0.02)
    lab.button("Undo").click()
    assert lab.shows().trace("plane", "positive") == [(3, 3), (4, 3)]

    lab.button("Flip").click()
    mouse.click(*lab.pixel_of(3, 3))
    assert lab.shows().trace("plane", "negative") == [(3, 3), (1, 1)]
    lab.button("Erase").click()
    mouse.click(*lab.pixel_of(1, 1))
    assert lab.shows(points=2).trace("plane", "negative") == [(3, 3)]


def test_touch(visit):
    lab = visit("?preset=textbook", has_touch=True, viewport={"width": 820, "height": 1180}).shows(
        points=3
    )
    lab.button("Add −1").tap()
    lab.page.touchscreen.tap(*lab.pixel_of(2, 1))
    lab.shows(points=4).page.touchscreen.tap(*lab.pixel_of(3, 3))
    expect(lab.part("tooltip")).to_contain_text("Point 1")

    fingers = lab.page.context.new_cdp_session(lab.page)
    for kind, place in [("touchStart", (4, 3)), ("touchMove", (4, 2.5)), ("touchMove", (4, 2))]:
        x, y = lab.pixel_of(*place)
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert lab.shows(points=4).trace("plane", "positive")[1] == pytest.approx((4, 2), abs=0.03)


def test_the_table_by_keyboard_alone(visit):
    lab = visit("?preset=textbook").shows(points=3)
    lab.button("Table").press("Enter")
    lab.page.keyboard.type("0.123456789")
    lab.press("Tab", "-", "7", "Tab", "ArrowDown", "Tab", "Enter")
    assert lab.shows(points=4).trace("plane", "negative")[1] == (0.123456789, -7)

    lab.press(*["Tab"] * 4, "5", "Tab", "6", "Enter")
    assert lab.shows().trace("plane", "positive")[0] == (5, 6)
    lab.press("Tab", "Tab", "Enter", "Escape")
    assert lab.shows(points=3).trace("plane", "positive") == [(4, 3)]
    expect(lab.part("table")).to_be_hidden()


def test_a_refused_file_loses_nothing_and_its_words_stay_text(visit):
    lab = visit("?preset=textbook").shows(points=3)
    hostile = "![x](http://127.0.0.1:9/x) **b**"
    lab.upload("bad.csv", f"1,2,1\n{hostile},4,0\n".encode())
    alert = lab.page.get_by_role("alert")
    expect(alert).to_contain_text("Row 2, column 1")
    expect(alert).to_contain_text("**b**")
    expect(alert.locator("img, a, strong")).to_have_count(0)
    lab.shows(points=3).upload("good.csv", b"x;y;kind\n0;0;no\n0,5;1;yes\n")
    lab.shows(points=2).button("Undo").click()
    assert lab.shows(points=3).trace("plane", "negative") == [(1, 1)]


def test_a_course_file_reaches_its_known_dual(visit, reference_file):
    lab = visit().shows(status="optimal")
    lab.upload("testSet.txt", reference_file("testSet.txt").read_bytes())
    lab.shows(points=100).type_number("C, typed", 0.6)
    expect(lab.part("status")).to_contain_text("0.368749")


@pytest.mark.hosts("app")
def test_two_visitors_do_not_share_points(visit):
    first, second = (visit("?preset=textbook").shows(points=3) for _ in range(2))
    first.page.mouse.click(*first.spot(0.1, 0.1))
    first.shows(points=4)
    second.page.mouse.click(*second.spot(0.9, 0.1))
    assert second.shows(points=4).trace("plane", "positive") != first.trace("plane", "positive")


def on_platform(lab, name):
    lab.page.evaluate("value => Object.defineProperty(navigator, 'platform', { value })", name)
    return lab


@pytest.mark.parametrize(
    ("platform", "button", "key"), [("MacIntel", "left", "Control"), ("Win32", "right", None)]
)
def test_a_right_click_deletes_and_never_adds_or_drags(visit, platform, button, key):
    lab = on_platform(visit("?preset=textbook").shows(points=3), platform)
    mouse = lab.page.mouse
    if key:
        lab.page.keyboard.down(key)
    mouse.click(*lab.pixel_of(2, 1), button=button)
    mouse.move(*lab.pixel_of(3, 3))
    mouse.down(button=button)
    mouse.move(*lab.pixel_of(2, 2), steps=5)
    mouse.up(button=button)
    assert lab.shows(points=2).trace("plane", "positive") == [(4, 3)]
    lab.button("Undo").click()
    assert lab.shows(points=3).trace("plane", "positive") == [(3, 3), (4, 3)]


def test_away_from_a_mac_control_click_is_a_plain_click(visit):
    lab = on_platform(visit("?preset=textbook").shows(points=3), "Win32")
    lab.page.keyboard.down("Control")
    for place in [(3, 3), (2, 1)]:
        lab.page.mouse.click(*lab.pixel_of(*place))
    assert lab.shows(points=4).trace("plane", "positive")[:2] == [(3, 3), (4, 3)]
