"""`svmviz solve`"""

import argparse
import json
import sys
import unicodedata
from dataclasses import asdict
from typing import Any

from svmviz.cli import scenes
from svmviz.cli.words import language, text
from svmviz.content import catalogue
from svmviz.core.quality import recalls
from svmviz.core.replay import Moment, Replay
from svmviz.core.run import Run
from svmviz.errors import InputError
from svmviz.explain.exact_answer import exact_answer
from svmviz.explain.notation import bound_name, notation_of
from svmviz.explain.numbers import significant
from svmviz.explain.tasks import WORDINGS, wording_of
from svmviz.explain.verdict import notice_for
from svmviz.model.batch import finished
from svmviz.model.scene import Scene
from svmviz.model.solving import check_solvable
from svmviz.model.tasks import task_named, task_of
from svmviz.model.validation import Validation, cross_validated

MOST_ROWS = 100  # of support vectors


def add_options(parser: argparse.ArgumentParser) -> None:
    scenes.add_options(parser)
    for flag, name in (("--folds", "K"), ("--fold-seed", "N")):
        words = text(f"cli.help.{scenes.name_of(flag)}")
        parser.add_argument(flag, type=int, metavar=name, help=words)
    parser.add_argument("--json", action="store_true", help=text("cli.help.json"))


def perform(args: argparse.Namespace) -> None:
    scene, _ = scenes.scene_of(args)
    held_out = _cross_validation(args, scene)
    final = Replay(scene.solve()).final()
    summary = _summary(final, scene, held_out)
    if args.json:
        print(json.dumps(summary))
    else:
        parts = _report(final, summary), _support_vectors(final, scene), _exact(final.run)
        print("\n\n".join(filter(None, parts)), flush=True)
    warn_of_a_poor_model(final, scene)


def _cross_validation(args: argparse.Namespace, scene: Scene) -> dict[str, Any]:
    if args.folds is None:
        if args.fold_seed is not None:
            raise InputError("fold_seed")
        return {}
    task = task_named(scene.settings.task)
    check_solvable(scene.points.outputs(task.name), scene.settings)
    (found,) = finished(cross_validated(scene, Validation(args.folds, seed=args.fold_seed or 0)))
    if found is None:
        print(text("evaluate.unfinished"), file=sys.stderr)
    return {"folds": args.folds, "cv_error": found and task.error(*found)}


def status_of(run: Run) -> str:
    return text(f"cli.ending.{run.ending.name.lower()}", status=run.status)


def warn_of_a_poor_model(final: Moment, scene: Scene) -> None:
    """The Lab's notice. A run that is not solved says so in its status."""
    notice = final.run.is_solved and notice_for(final, scene)
    if notice:
        remedies = [text(f"cli.remedy.{name}") for name in notice.remedies]
        print(notice.sentence.plain(language.get()), *remedies, file=sys.stderr)


def _summary(final: Moment, scene: Scene, held_out: dict[str, Any]) -> dict[str, Any]:
    run, problem = final.run, final.run.problem
    task, called = task_of(problem), {-1: scene.names.negative, 1: scene.names.positive}
    return {
        "status": run.status,
        "points": len(problem.X),
        "steps": len(run.steps),
        "dual": run.dual,
        "b": run.b,
        "w": None if run.w is None else run.w.tolist(),
        "kkt_gap": run.gap,
        "support_vectors": len(run.support),
        "training_error": None,
        "training_rmse": None,
        f"training_{task.error_name}": task.error(problem.y, final.f),
        "recall": recalls(problem.y, final.f)[::-1].tolist() if task.classes else None,
        **held_out,
        "kernel": repr(problem.kernel),
        "gamma": getattr(problem.kernel, "gamma", None),
        "C": f"{problem.C:g}",
        "class_weight": scene.settings.class_weight
        and list(task.weights(problem.y, scene.settings)),
        "epsilon": scene.settings.epsilon,
        "tol": run.tol,
        "standardised": scene.scale is not None,
        "scale": scene.scale and asdict(scene.scale),
        "classes": [called[sign] or str(sign) for sign in task.classes] or None,
        "alpha": run.alpha.tolist(),
        "exact": run.exact
        and {"alpha": list(map(str, run.exact.alpha)), "b": str(run.exact.b)}
        | ({"w": list(map(str, run.exact.w))} if run.exact.w else {}),
    }


def _shown(value: object) -> str:
    if isinstance(value, list):
        return f"({', '.join(map(_shown, value))})"
    if isinstance(value, float):
        return f"{value:.6f}" if 1e-2 <= abs(value) < 1e12 else f"{value:.6g}"
    return str(value)


def _report(final: Moment, summary: dict[str, Any]) -> str:
    summary, m = summary | {"status": status_of(final.run)}, len(final.f)
    task = task_of(final.run.problem).name
    summary["standardised"] = summary["scale"] and text("cli.row.yes")
    for name in ("training_error", "cv_error") if summary["classes"] else ():
        if (share := summary.get(name)) is not None:
            counts = {"wrong": round(share * m), "count": m}
            summary[name] = text("cli.row.share", share=significant(100 * share, 3), **counts)
    for name, shown in (("recall", WORDINGS[task].error), ("class_weight", significant)):
        if values := summary[name]:
            pairs = zip(summary["classes"], map(shown, values), strict=True)
            summary[name] = ", ".join(f"{called}: {value}" for called, value in pairs)
    for name in ("epsilon", "tol"):
        summary[name] = summary[name] if summary[name] is None else f"{summary[name]:g}"
    for name in ("gamma", "scale", "classes", "alpha", "exact"):  # each is shown in another way
        del summary[name]
    notation = notation_of(final.run.problem)
    titles = {name: text(notation.key(f"cli.row.{name}", catalogue())) for name in summary}
    return _table([[titles[k], _shown(v)] for k, v in summary.items() if v is not None])


def _support_vectors(final: Moment, scene: Scene) -> str:
    """In the user's own units and names."""
    support, names = final.run.support, scene.names
    if not len(support):
        return ""
    task = task_of(final.run.problem)
    width, (x, y, *_) = len(task.columns), task.columns
    head = [names.across or x, names.up or y, text("cli.row.class")][:width]
    rows = [[text("cli.row.point"), *head, " − ".join(task.variables)]]
    for t in support[:MOST_ROWS].tolist():
        across, up, sign = scene.points.rows[t].tolist()
        label = (names.positive or "+1") if sign > 0 else (names.negative or "-1")
        alpha = _shown(sign * float(final.coefficients[t]))
        at_bound = text("cli.row.at_C", bound=bound_name(final.run.problem, t))
        bound = f"  ({at_bound})" if final.bound_points[t] else ""
        cells = [f"{across:.12g}", f"{up:.12g}", label][:width]
        rows.append([str(t + 1), *cells, alpha + bound])
    more = [text("cli.more_support", count=f"{len(support) - MOST_ROWS:,}")]
    return "\n".join([text("cli.support"), _table(rows), *more * (len(support) > MOST_ROWS)])


def _exact(run: Run) -> str:
    if (answer := exact_answer(run)) is None:
        return ""
    rows = {
        ", ".join(task_of(run.problem).variables): answer.alpha,
        "w": answer.w,
        "b": answer.b,
        text(f"cli.row.{wording_of(run.problem).shape}"): answer.equation,
    }
    return f"{text('cli.exact')}\n{_table([[k, v] for k, v in rows.items() if v])}"


def _table(rows: list[list[str]]) -> str:
    widths = [max(map(_columns, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(c + " " * (w - _columns(c)) for c, w in zip(row, widths, strict=True)).rstrip()
        for row in rows
    )


def _columns(words: str) -> int:
    """A Chinese character takes two in a terminal."""
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in words)
