"""The `svmviz` command."""

import argparse
import io
import sys
from collections.abc import Sequence

from svmviz.cli import export, homework, solve
from svmviz.content import text
from svmviz.errors import InputError
from svmviz.ui import launch

COMMANDS = {"solve": solve, "export": export, "homework": homework}


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows code page has no γ
            stream.reconfigure(errors="backslashreplace")
    args = _parser().parse_args(argv)
    try:
        if args.command is None:
            return launch.serve(args.host, args.port, open_browser=not args.no_browser)
        COMMANDS[args.command].perform(args)
    except InputError as error:
        print(f"svmviz: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="svmviz", description=text("cli.about"))
    parser.add_argument("--port", type=int, metavar="N", help=text("cli.help.port"))
    parser.add_argument(
        "--host", default=launch.LOOPBACK, metavar="ADDRESS", help=text("cli.help.host")
    )
    parser.add_argument("--no-browser", action="store_true", help=text("cli.help.no_browser"))

    commands = parser.add_subparsers(dest="command")
    for name, command in COMMANDS.items():
        about = text(f"cli.{name}")
        command.add_options(commands.add_parser(name, help=about, description=about))
    return parser
