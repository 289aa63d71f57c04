"""`svmviz check`"""

import argparse
import json
from pathlib import Path

from svmviz.cli import scenes, tables
from svmviz.cli.words import language, text
from svmviz.exercises.programs.log import read_log
from svmviz.exercises.programs.report import report, summary
from svmviz.exercises.programs.verdict import check_log
from svmviz.explain.lines import Sentence

STATUSES = {"correct": 0, "wrong": 3, "unchecked": 4}  # 1 is bad input, and 2 a bad option


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("log", type=Path, metavar="LOG", help=text("cli.help.log"))
    scenes.add_options(parser)
    parser.add_argument("--json", action="store_true", help=text("cli.help.json"))
    parser.epilog = text("program.statuses")


def perform(args: argparse.Namespace) -> int:
    log = read_log(tables.file_contents(args.log))
    scene, _ = scenes.scene_of(args)
    finding = check_log(scene, log)
    if args.json:
        print(json.dumps(summary(finding, language.get())), flush=True)
    else:
        lines = report(finding, scene.settings.tol, language.get())
        sentences = [line.plain(language.get()) for line in lines if isinstance(line, Sentence)]
        print("\n".join(sentences), flush=True)
    return STATUSES[finding.verdict]
