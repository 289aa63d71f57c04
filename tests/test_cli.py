import json

import pytest
from streamlit import net_util

from svmviz.cli import main
from svmviz.data.presets import PRESETS, Recipe
from svmviz.ui.launch import LOOPBACK, server_arguments


def solved(capsys, *args):
    assert main(["solve", *map(str, args), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_textbook_answer(capsys):
    result = solved(capsys, "--preset", "textbook", "-C", "inf")
    expected = {"status": "optimal", "points": 3, "steps": 1, "dual": 0.25, "b": -2}
    assert result.items() >= (expected | {"w": [0.5, 0.5], "standardised": False}).items()


@pytest.mark.parametrize(
    ("name", "options", "dual"),
    [
        ("testSet.txt", "--kernel linear -C 0.6", 0.368749),
        ("testSetRBF.txt", "-C 200 --gamma 0.6", 259.629552),
        ("synth.tr", "", 98.00522),
    ],
)
def test_course_files_reach_their_known_optimum(capsys, reference_file, name, options, dual):
    result = solved(capsys, reference_file(name), *options.split(), "--tol", 1e-8)
    assert result["dual"] == pytest.approx(dual, abs=1e-5)


def test_the_report_for_people(capsys, tmp_path):
    (tmp_path / "points.csv").write_text("x,y,class\n3,3,1\n4,3,1\n1,1,0\n")
    assert main(["solve", str(tmp_path / "points.csv"), "--kernel", "linear"]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert {"status optimal", "dual objective 0.250000", "w (0.500000, 0.500000)"} <= set(lines)


def test_epsilon_sets_the_tube(capsys):
    narrow, wide = (solved(capsys, "--preset", "sinc", "--epsilon", value) for value in (0, 9))
    assert (narrow["points"], narrow["support_vectors"], narrow["epsilon"]) == (31, 31, 0)
    assert (wide["status"], wide["steps"], wide["support_vectors"]) == ("optimal", 0, 0)


def test_an_unsolved_run_says_so(capsys):
    assert main(["solve", "--preset", "moons", "--max-steps", "3"]) == 0
    assert "step-limit (not solved" in capsys.readouterr().out


@pytest.mark.parametrize("name", PRESETS)
def test_each_preset_is_solved_well_by_its_own_model(name):
    scene = PRESETS[name].scene()
    run = scene.solve()
    assert run.status == "optimal"
    f, y, epsilon = run.decision_function(scene.inputs), run.problem.y, scene.settings.epsilon
    assert (f * y > 0 if epsilon is None else abs(y - f) < 2 * epsilon).mean() >= 0.8


def test_a_recipe_decides_the_points(capsys):
    moons = PRESETS["moons"]
    assert moons.points(Recipe(31, 0.1, 4)) == moons.points(Recipe(31, 0.1, 4))
    assert moons.points(Recipe(31, 0.1, 4)) != moons.points(Recipe(31, 0.1, 5))
    assert solved(capsys, "--preset", "moons", "--size", 31)["points"] == 31


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("solve missing.csv", "Cannot read missing.csv"),
        ("solve --preset moons -C 0", "C must be above 0"),
        ("solve --preset moons --gamma nan", "gamma must be"),
        ("solve --preset moons --size 1", "size must be"),
        ("solve --preset textbook --noise 1", "only to a generated preset"),
        ("solve --preset moons --kernel poly --degree 900", "overflow"),
        ("solve --preset moons --epsilon 0.1", "the preset moons is for classification"),
        ("solve --preset sinc --epsilon -1", "epsilon must be"),
        ("--port 70000", "--port must be"),
    ],
)
def test_bad_input_gets_a_message_and_a_failing_status(capsys, args, message):
    assert main(args.split()) == 1
    assert message in capsys.readouterr().err


def test_the_server_is_private_and_quiet_by_default():
    assert {
        "--server.address=127.0.0.1",
        "--server.showEmailPrompt=False",
        "--browser.gatherUsageStats=False",
    } <= set(server_arguments(LOOPBACK, None, open_browser=True))


def test_the_server_never_looks_up_its_public_address(monkeypatch):
    started, fetched = [], []
    monkeypatch.setattr("streamlit.web.cli.main", lambda arguments, **_: started.append(arguments))
    monkeypatch.setattr(net_util, "_make_blocking_http_get", lambda url, **_: fetched.append(url))
    monkeypatch.setattr(net_util, "get_external_ip", net_util.get_external_ip)  # put back later
    assert main(["--no-browser"]) == 0
    assert (len(started), net_util.get_external_ip(), fetched) == (1, None, [])
