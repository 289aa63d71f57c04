"""The `svmviz` command."""

import argparse
import io
import json
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from svmviz.content import text
from svmviz.core.rules import RULES
from svmviz.core.run import Run
from svmviz.data.presets import PRESETS
from svmviz.data.table import MOST_BYTES, read_table
from svmviz.errors import InputError
from svmviz.scene import Scene
from svmviz.settings import KERNELS, Settings
from svmviz.ui import launch

SETTING_FLAGS: dict[str, dict[str, Any]] = {
    "--kernel": {"choices": list(KERNELS)},
    "-C": {"type": float, "metavar": "N"},
    "--gamma": {"type": float, "metavar": "N"},
    "--degree": {"type": int, "metavar": "N"},
    "--coef0": {"type": float, "metavar": "N"},
    "--rule": {"choices": RULES},
    "--tol": {"type": float, "metavar": "N"},
    "--max-steps": {"type": int, "metavar": "N"},
    "--seed": {"type": int, "metavar": "N"},
}
RECIPE_FLAGS = {"--size": int, "--noise": float, "--data-seed": int}


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows code page has no γ
            stream.reconfigure(errors="backslashreplace")
    args = _parser().parse_args(argv)
    try:
        if args.command is None:
            return launch.serve(args.host, args.port, open_browser=not args.no_browser)
        run = _scene(args).solve()
    except InputError as error:
        print(f"svmviz: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    print(json.dumps(_summary(run)) if args.json else _report(run))
    return 0


def _name(flag: str) -> str:
    return flag.lstrip("-").replace("-", "_")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="svmviz", description=text("cli.about"))
    parser.add_argument("--port", type=int, metavar="N", help=text("cli.help.port"))
    parser.add_argument(
        "--host", default=launch.LOOPBACK, metavar="ADDRESS", help=text("cli.help.host")
    )
    parser.add_argument("--no-browser", action="store_true", help=text("cli.help.no_browser"))

    about = text("cli.solve")
    solve = parser.add_subparsers(dest="command").add_parser("solve", help=about, description=about)
    source = solve.add_mutually_exclusive_group(required=True)
    source.add_argument("file", nargs="?", type=Path, metavar="FILE", help=text("cli.help.file"))
    source.add_argument("--preset", choices=list(PRESETS), help=text("cli.help.preset"))
    for flag, options in SETTING_FLAGS.items():
        default = getattr(Settings, _name(flag))
        solve.add_argument(flag, **options, help=text(f"cli.help.{_name(flag)}", default=default))
    for flag, kind in RECIPE_FLAGS.items():
        solve.add_argument(flag, type=kind, metavar="N", help=text(f"cli.help.{_name(flag)}"))
    solve.add_argument("--json", action="store_true", help=text("cli.help.json"))
    return parser


def _given(args: argparse.Namespace, flags: Sequence[str]) -> dict[str, Any]:
    values = {_name(flag): getattr(args, _name(flag)) for flag in flags}
    return {
        name.removeprefix("data_"): value for name, value in values.items() if value is not None
    }


def _scene(args: argparse.Namespace) -> Scene:
    preset = PRESETS.get(args.preset)
    changes = _given(args, list(RECIPE_FLAGS))
    if changes and not (preset and preset.recipe):
        raise InputError("recipe")
    if preset:
        points, model = (
            preset.points(preset.recipe and replace(preset.recipe, **changes)),
            preset.model,
        )
    else:
        points, model = read_table(_read(args.file)).points, Settings()
    return Scene(points, replace(model, **_given(args, list(SETTING_FLAGS))))


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)  # enough to tell that it is too large
    except OSError as error:
        raise InputError("file.unreadable", path=path, reason=error.strerror) from None


def _summary(run: Run) -> dict[str, object]:
    return {
        "status": run.status,
        "points": len(run.alpha),
        "steps": len(run.steps),
        "dual": run.dual,
        "b": run.b,
        "w": None if run.w is None else run.w.tolist(),
        "kkt_gap": run.gap,
        "support_vectors": len(run.support),
        "kernel": repr(run.problem.kernel),
        "C": f"{run.problem.C:g}",
        "standardised": False,
    }


def _report(run: Run) -> str:
    def shown(value: object) -> str:
        if isinstance(value, list):
            return f"({', '.join(map(shown, value))})"
        if isinstance(value, float):
            return f"{value:.6f}" if 1e-2 <= abs(value) < 1e12 else f"{value:.6g}"
        return str(value)

    summary = _summary(run) | {
        "status": text(f"cli.ending.{run.ending.name.lower()}", status=run.status)
    }
    del summary["standardised"]
    rows = {text(f"cli.row.{name}"): shown(v) for name, v in summary.items() if v is not None}
    width = max(map(len, rows))
    return "\n".join(f"{name:<{width}}  {value}" for name, value in rows.items())
