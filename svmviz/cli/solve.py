"""`svmviz solve`"""

import argparse
import json
import unicodedata
from dataclasses import asdict

from svmviz.cli import scenes
from svmviz.cli.words import text
from svmviz.core.problem import Regression
from svmviz.core.run import Run
from svmviz.scene import Scene


def add_options(parser: argparse.ArgumentParser) -> None:
    scenes.add_options(parser)
    parser.add_argument("--json", action="store_true", help=text("cli.help.json"))


def perform(args: argparse.Namespace) -> None:
    scene = scenes.scene_of(args)
    run = scene.solve()
    print(json.dumps(_summary(run, scene)) if args.json else _report(run, scene))


def status_of(run: Run) -> str:
    return text(f"cli.ending.{run.ending.name.lower()}", status=run.status)


def _summary(run: Run, scene: Scene) -> dict[str, object]:
    return {
        "status": run.status,
        "points": len(run.problem.X),
        "steps": len(run.steps),
        "dual": run.dual,
        "b": run.b,
        "w": None if run.w is None else run.w.tolist(),
        "kkt_gap": run.gap,
        "support_vectors": len(run.support),
        "kernel": repr(run.problem.kernel),
        "C": f"{run.problem.C:g}",
        "epsilon": run.problem.epsilon if isinstance(run.problem, Regression) else None,
        "standardised": scene.scale is not None,
        "scale": scene.scale and asdict(scene.scale),
    }


def _report(run: Run, scene: Scene) -> str:
    def shown(value: object) -> str:
        if isinstance(value, list):
            return f"({', '.join(map(shown, value))})"
        if isinstance(value, float):
            return f"{value:.6f}" if 1e-2 <= abs(value) < 1e12 else f"{value:.6g}"
        return str(value)

    summary = _summary(run, scene) | {"status": status_of(run), "scale": None}
    summary["standardised"] = scene.scale and text("cli.row.yes")
    rows = {text(f"cli.row.{name}"): shown(v) for name, v in summary.items() if v is not None}
    width = max(map(_columns, rows))
    return "\n".join(
        f"{name}{' ' * (width - _columns(name))}  {value}" for name, value in rows.items()
    )


def _columns(words: str) -> int:
    """A Chinese character takes two in a terminal."""
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in words)
