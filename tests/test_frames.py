"""What the player is given must be what the solver recorded."""

import math
import re
from dataclasses import replace
from fractions import Fraction
from unicodedata import normalize

import numpy as np
import orjson
import pytest

from svmviz.core.replay import Replay
from svmviz.core.rules import RULES
from svmviz.explain.lines import Worked
from svmviz.explain.numbers import objective, significant
from svmviz.explain.step import WorkedStep
from svmviz.figures import box, tube
from svmviz.figures.alphas import largest_alpha
from svmviz.figures.timescale import TimeScale
from svmviz.figures.view import View, aspect_for
from svmviz.model.presets import PRESETS, Recipe
from svmviz.model.scene import Points, Scene, unlabelled
from svmviz.model.settings import Settings
from svmviz.model.tasks import task_of
from svmviz.player.assets import lab_assets
from svmviz.player.frames import FrameBuilder
from svmviz.player.markup import Markup
from tests.reading import arithmetic, filled, number, words


def preset(name, shift=0, **changes):
    scene = PRESETS[name].scene()
    points = Points(scene.points.rows + np.array([shift, shift, 0]))
    return Scene(points, replace(scene.settings, **changes))


SCENES = {
    **{name: preset(name) for name in PRESETS},
    **{rule: preset("overlapping", rule=rule) for rule in RULES[1:]},
    "hard margin": preset("moons", C=math.inf),
    "no margin": preset("overlapping", C=math.inf),
    "sigmoid": preset("xor", kernel="sigmoid"),
    "large C": preset("overlapping", C=1000),
    "small C": preset("overlapping", C=0.001),
    "fine tolerance": preset("moons", tol=1e-8),
    "far away": preset("overlapping", shift=1000),
    "tiny alphas": preset("circles", kernel="poly", degree=8, gamma=50, coef0=1, max_steps=300),
    "same point": Scene(Points([[0, 0, 1], [0, 0, -1]]), Settings("linear")),
    "no step": Scene(Points([[0, 0, 1], [0, 0, -1]]), Settings("rbf", C=math.inf)),
    "no tube": preset("sinc", epsilon=0, rule="platt"),
    "wide tube": preset("sinc", epsilon=5),
    "hard tube": preset("step", C=math.inf, epsilon=0.4),
    "no fit": preset("outlier", C=math.inf),
    "far line": preset("outlier", shift=1000, rule="simplified"),
    "repeated x": Scene(unlabelled([[1, 0], [1, 2], [1, 5]]), Settings(epsilon=0.1)),
    "one value": Scene(unlabelled([[1, 2]]), Settings(epsilon=0.1)),
}


class Shown:
    def __init__(self, scene):
        self.run = scene.solve()
        self.task = scene.settings.task
        self.view = View.around(scene.points.X, aspect_for(self.task))
        self.builder, self.markup = FrameBuilder(self.run, self.view, "en"), Markup("en")
        self.static = self.builder.static_data(self.markup)
        self.steps = TimeScale(len(self.run.steps)).spread(25)[1:].tolist()
        self.frames = {
            k: self.builder.frame(k, self.markup) for k in [0, *self.steps, self.builder.closing]
        }
        self.templates = self.markup.templates

    def f(self, k, Z):
        """From the definition, in the user's coordinates."""
        run, problem = self.run, self.run.problem
        alpha, b = (
            (run.alpha, run.b) if k > len(run.steps) else (run.alpha_at(k), run.steps[k - 1].b)
        )
        return (alpha * problem.signs) @ problem.kernel(problem.X[problem.point_of], Z) + b

    def traces(self, k):
        layers = [phase["layer"] for phase in self.frames[k]["phases"]]
        return {
            n: t for layer in (self.frames[k]["state"]["traces"], *layers) for n, t in layer.items()
        }

    def results(self, k):
        """The result shown for each formula."""
        lines = [line for phase in self.frames[k]["phases"] for line in phase["working"]]
        return {
            name.split(".")[1]: number(values[-1])
            for name, values in lines
            if name.startswith("formula.")
        }


@pytest.fixture(scope="module", params=SCENES)
def shown(request):
    return Shown(SCENES[request.param])


def points_of(trace):
    points = np.column_stack([trace["x"], trace["y"]])
    return points[~np.isnan(points).any(axis=1)]


def last_place(value):
    """The worth of the last digit of a number as it is shown."""
    place = Fraction(10) ** 20
    while value % place:
        place /= 10
    return place


def test_the_arithmetic_on_screen_adds_up(shown):
    lines = [
        line for f in shown.frames.values() for phase in f["phases"] for line in phase["working"]
    ]
    sums = [
        (line, arithmetic(shown.templates, line))
        for line in lines
        if line[0].startswith("formula.")
    ]
    assert sums or shown.run.status == "no-margin"
    for line, (worked_out, result) in filter(lambda pair: pair[1], sums):
        assert line[1][-2] == "="
        if worked_out != result:
            # Trailing zeros are not written, so a short result still claims three digits.
            scale = abs(result) or max(abs(number(v)) for v in line[1][:-2] if "∞" not in v)
            claimed = min(
                last_place(result or Fraction(1)), max(Fraction(scale) / 10, Fraction(1, 1000))
            )
            assert abs(worked_out - result) <= claimed / 2, line


def test_each_result_is_the_recorded_number_rounded(shown):
    fields = {
        "E_i": "E_i",
        "E_j": "E_j",
        "eta": "eta",
        "peak": "alpha_j_unclipped",
        "b_i": "b_i",
        "b_j": "b_j",
    }
    fields |= {
        "clip": "alpha_j_new",
        "follow": "alpha_i_new",
        "b_mean": "b",
        "b_from_i": "b",
        "b_from_j": "b",
    }
    fields |= {f"{end}_{labels}": end for end in "LH" for labels in ("same", "opposite")}
    for k in shown.steps:
        step, results = shown.run.steps[k - 1], shown.results(k)
        for name in results.keys() & fields.keys():
            assert float(results[name]) == pytest.approx(
                getattr(step, fields[name]), rel=5e-3, abs=5e-4
            )
        # However small the step, the numbers show it.
        move = step.alpha_j_new - step.alpha_j_old
        assert float(results["delta_j"]) == pytest.approx(move, rel=0.01, abs=0)
        assert float(results["E_i"] - results["E_j"]) == pytest.approx(
            step.E_i - step.E_j, rel=0.02, abs=0
        )


def test_every_line_fills_its_template(shown):
    for frame in shown.frames.values():
        lines = [frame["heading"], *frame.get("outcomes", []), *frame["state"]["readouts"].values()]
        lines += [line for phase in frame["phases"] for line in phase["working"] + phase["caption"]]
        text = words(shown.templates, lines)
        assert not any(leftover in text for leftover in ("\\", "$", "{", "**", "NaN", "nan "))
    assert orjson.dumps([shown.static, *shown.frames.values()], option=orjson.OPT_SERIALIZE_NUMPY)


def test_every_trace_belongs_to_a_figure(shown):
    figures = lab_assets("en", shown.task)["themes"]["dark"]["figures"]
    known = {
        f"{panel}.{trace['name']}" for panel, figure in figures.items() for trace in figure["data"]
    }
    assert {name for k in shown.frames for name in shown.traces(k)} | shown.static[
        "traces"
    ].keys() <= known


@pytest.mark.parametrize(
    "name", ["overlapping", "moons", "xor", "spirals", "far away", "hard margin"]
)
def test_lines_are_drawn_within_a_pixel_of_where_f_has_their_value(name):
    shown, checked = Shown(SCENES[name]), 0
    view, pixel = shown.view, shown.view.size / 480
    for k in [*shown.steps, shown.builder.closing]:
        for trace, level in (("boundary", 0), ("margin_positive", 1), ("margin_negative", -1)):
            Z = points_of(shown.traces(k)[f"plane.{trace}"])
            Z = Z[(np.abs(Z - [view.x, view.y]) < [view.half_width, view.half_height]).all(axis=1)]
            if name in ("overlapping", "far away"):  # a straight line has only its two far ends
                Z = points_of(shown.traces(k)[f"plane.{trace}"])
            if len(Z):
                around = [
                    shown.f(k, Z + offset)
                    for offset in pixel * np.array([[1, 0], [-1, 0], [0, 1], [0, -1]])
                ]
                # On a plateau of f a level is ill-defined, and a near miss in value is as good.
                assert (np.min(around, 0) - 0.01 <= level).all()
                assert (np.max(around, 0) + 0.01 >= level).all()
                checked += len(Z)
    assert checked > 50


def test_slack_runs_from_each_point_inside_its_margin_to_that_margin():
    shown = Shown(SCENES["overlapping"])
    k, problem = shown.builder.closing, shown.run.problem
    needles = points_of(shown.traces(k)["plane.slack"]).reshape(-1, 3, 2)
    inside = problem.signs * shown.f(k, problem.X) < 0.999
    np.testing.assert_allclose((needles[:, 0] + needles[:, 2]) / 2, problem.X[inside], atol=2e-3)
    np.testing.assert_allclose(shown.f(k, needles[:, 1]), problem.signs[inside], atol=2e-3)


@pytest.mark.parametrize(
    "name", [name for name in SCENES if SCENES[name].settings.epsilon is not None]
)
def test_the_tube_and_its_points_follow_the_record(name):
    shown = Shown(SCENES[name])
    run, problem, pixel = shown.run, shown.run.problem, shown.view.half_height / 240
    for k in [*shown.steps, shown.builder.closing]:
        traces, hover = shown.traces(k), shown.frames[k]["state"]["hover"]
        for trace, side in (("boundary", 0), ("margin_positive", 1), ("margin_negative", -1)):
            x = np.linspace(problem.X.min(), problem.X.max(), 200)
            drawn = np.interp(x, *points_of(traces[f"plane.{trace}"]).T)
            expected = shown.f(k, x[:, None]) + side * problem.epsilon
            np.testing.assert_allclose(drawn, expected, atol=pixel, rtol=1e-3)

        alpha, alpha_star = run.alpha_at(min(k, len(run.steps))).reshape(2, -1)
        r = problem.y - shown.f(k, problem.X)
        beyond = np.abs(r) - problem.epsilon
        kinds = np.select(
            [beyond > run.tol, beyond < -run.tol], [tube.OUTSIDE, tube.INSIDE], tube.ON
        )
        np.testing.assert_array_equal([hover["alpha"], hover["alpha_star"]], [alpha, alpha_star])
        np.testing.assert_allclose(hover["residual"], r, atol=1e-4)
        np.testing.assert_array_equal(
            traces["plane.positive"]["marker"]["symbol"], tube.SYMBOLS[kinds]
        )
        for suffix, sign, bar in (("", 1, "positive"), ("_below", -1, "negative")):
            pulls = sign * (alpha - alpha_star) > 0
            rings = points_of(traces[f"plane.support{suffix}"])
            np.testing.assert_allclose(rings, task_of(problem).places(problem)[pulls], atol=1e-2)
            heights = traces[f"alphas.{bar}"]["y"][1::4] * largest_alpha(run)
            np.testing.assert_allclose(
                heights, (alpha - alpha_star)[pulls], atol=1e-3 * largest_alpha(run)
            )
            bars = points_of(traces[f"plane.slack{suffix}"]).reshape(-1, 4, 2)
            outside = (kinds == tube.OUTSIDE) & (sign * r > 0)
            np.testing.assert_allclose(
                bars[:, 0, 1] - bars[:, 1, 1], sign * beyond[outside], atol=pixel
            )


def test_each_variable_is_named_with_or_without_its_star():
    shown, seen = Shown(SCENES["no tube"]), set()
    m = len(shown.run.problem.X)
    for k in shown.steps:
        step, frame = shown.run.steps[k - 1], shown.frames[k]
        stars = step.i >= m, step.j >= m
        seen.add(stars)
        names = re.findall(r"α([₀-₉]+)(\*?)", words(shown.templates, [frame["heading"]]))
        assert [(int(normalize("NFKC", n)) - 1, bool(star)) for n, star in names] == [
            (step.i % m, stars[0]),
            (step.j % m, stars[1]),
        ]
        lines = [line for phase in frame["phases"] for line in phase["working"] + phase["caption"]]
        html = "".join(shown.templates[name] for name, _ in lines)
        for role, axis, star in zip("ij", ("box.i", "box.j_name"), stars, strict=True):
            after = re.findall(rf"<mi>α</mi><mi>{role}</mi>(?:<mrow><mo>(.))?", html)
            assert {mark in ("*", "\N{ASTERISK OPERATOR}") for mark in after} == {star}
            assert shown.traces(k)[axis]["text"][0].endswith("*") == star
    assert len(seen) == 4


@pytest.mark.parametrize(
    ("name", "notice"),
    [("wide tube", "notice.wide_tube"), ("one value", "notice.one_value"), ("sinc", None),
     ("repeated x", "svr.notice.flat"), ("no fit", "svr.notice.no_margin")],
)  # fmt: skip
def test_a_regression_with_little_to_show_says_why(name, notice):
    found = Shown(SCENES[name]).builder.notice
    assert (found and found.sentence.key) == notice


@pytest.mark.parametrize("name", [name for name in SCENES if SCENES[name].settings.epsilon is None])
def test_hover_rings_and_readouts_follow_the_record(name):
    shown = Shown(SCENES[name])
    run, problem = shown.run, shown.run.problem
    for k in shown.steps:
        state, alpha, f = shown.frames[k]["state"], run.alpha_at(k), shown.f(k, problem.X)
        np.testing.assert_array_equal(state["hover"]["alpha"], alpha)
        np.testing.assert_allclose(state["hover"]["E"], f - problem.signs, atol=1e-4)
        np.testing.assert_allclose(state["hover"]["margin"], f * problem.signs, atol=1e-4)
        for ring, members in (
            ("free", (alpha > 0) & (alpha < problem.C)),
            ("bound", alpha == problem.C),
        ):
            np.testing.assert_allclose(
                points_of(state["traces"][f"plane.{ring}"]), problem.X[members], atol=1e-2
            )
        assert state["readouts"]["objective"][1]["dual"] == objective(run.steps[k - 1].dual)
    closing = shown.frames[shown.builder.closing]["state"]["hover"]
    assert closing["violates"].any() == (run.status not in ("optimal", "stationary"))


def test_box_and_parabola_always_show_the_move(shown):
    C = shown.run.problem.C
    for k in shown.steps:
        step, traces = shown.run.steps[k - 1], shown.traces(k)
        old, new = points_of(traces["box.old"]), points_of(traces["box.new"])
        if math.isfinite(C):
            np.testing.assert_allclose(
                old[1], [step.alpha_j_old / C, step.alpha_i_old / C], atol=1e-3
            )
            np.testing.assert_allclose(
                new[1], [step.alpha_j_new / C, step.alpha_i_new / C], atol=1e-3
            )
            np.testing.assert_allclose(
                traces["box.segment"]["x"][:2], [step.L / C, step.H / C], atol=1e-3
            )
        assert abs(new[-1, 0] - old[-1, 0]) >= box.SMALL_MOVE - 2e-3
        (x_old, W_old), (x_new, W_new) = (
            points_of(traces[f"parabola.{n}"])[0] for n in ("old", "new")
        )
        assert np.sign(x_new - x_old) == np.sign(step.alpha_j_new - step.alpha_j_old)
        assert abs(x_new - x_old) > 0.05
        assert W_new >= W_old


def test_the_timeline_marks_the_steps_that_it_should():
    shown = Shown(SCENES["sigmoid"])
    steps, n = list(shown.run.steps), len(shown.run.steps)
    pairs = [((s.alpha_i_old, s.alpha_i_new), (s.alpha_j_old, s.alpha_j_new)) for s in steps]
    expected = {
        "clipped": [s.eta > 0 and not s.L <= s.alpha_j_unclipped <= s.H for s in steps],
        "no_peak": [s.eta <= 0 for s in steps],
        "enters": [any(old == 0 < new for old, new in pair) for pair in pairs],
        "leaves": [any(new == 0 < old for old, new in pair) for pair in pairs],
    }
    for kind, happens in expected.items():
        assert any(happens)
        marked = np.round(shown.static["timeline"]["marks"][kind] * n)
        np.testing.assert_array_equal(marked, np.flatnonzero(happens) + 1)


def test_a_long_run_gives_its_early_steps_more_room():
    scale = TimeScale(100_000)
    stops = scale.spread(500)
    assert scale.position(5000) > 0.5
    assert [*stops[:3], stops[-1]] == [0, 1, 2, 100_000]


def test_a_frame_does_not_depend_on_those_made_before_it():
    shown = Shown(SCENES["moons"])
    alone = FrameBuilder(shown.run, shown.view, "en").frame(shown.steps[12], shown.markup)
    for name, trace in alone["state"]["traces"].items():
        np.testing.assert_allclose(
            trace["y"], shown.frames[shown.steps[12]]["state"]["traces"][name]["y"], atol=2e-3
        )


def test_half_a_step_is_halfway():
    replay = Replay(SCENES["overlapping"].solve())
    before, half, after = replay.at(2), replay.at(3, 0.5), replay.at(3)
    np.testing.assert_allclose(half.alpha, (before.alpha + after.alpha) / 2)
    np.testing.assert_allclose(half.errors, (before.errors + after.errors) / 2, atol=1e-12)


def test_the_textbook_step_reads_as_it_would_on_a_blackboard():
    shown = Shown(SCENES["textbook"])
    expected = {
        "E_i": -1,
        "E_j": 1,
        "L_opposite": 0,
        "H_opposite": 1,
        "eta": 8,
        "peak": 0.25,
        "b_from_i": -2,
    }
    assert shown.results(1).items() >= expected.items()
    assert shown.results(2) == {"final_b": -2, "w1": 0.5, "w2": 0.5, "width": Fraction("2.828")}
    peak = shown.frames[1]["phases"][3]["working"][1]
    assert (
        "".join(filled(shown.templates, peak).find("div/span").itertext()) == "=0+−1·(−1−1)8=0.25"
    )


def test_where_floats_run_out_of_digits_the_sign_says_so():
    run = preset("textbook", shift=1e8 + 0.37).solve()
    lines = [
        line for explanation in WorkedStep(run, 1).explanations() for line in explanation.working
    ]
    eta = next(line for line in lines if isinstance(line, Worked) and line.formula.key == "eta")
    operands = eta.operands
    assert eta.adds_up == (operands["K_ii"] + operands["K_jj"] - 2 * operands["K_ij"] == eta.result)
    assert eta.result == 8


def test_a_tiny_b_is_not_rounded_to_zero():
    shown = Shown(Scene(Points([[3e-4, 3e-4, 1], [1e-4, 2e-4, -1]]), Settings("linear")))
    assert float(shown.results(shown.builder.closing)["final_b_middle"]) == pytest.approx(
        shown.run.b, rel=0.01
    )


def test_many_points_keep_frames_small():
    moons = PRESETS["moons"]
    shown = Shown(Scene(moons.points(Recipe(2000, 0.3)), moons.model))
    traces = shown.traces(shown.steps[-1])
    assert len(traces["kkt.satisfied"]["x"]) + len(traces["kkt.violating"]["x"]) < 200


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.25, "0.25"),
        (-0.0, "0"),
        (1234567.8, "1234568"),
        (-1e-40, "−1×10⁻⁴⁰"),
        (math.inf, "∞"),
        (0.99996, "1"),
    ],
)
def test_how_numbers_are_written(value, text):
    assert significant(value) == text
