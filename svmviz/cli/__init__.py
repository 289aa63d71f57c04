"""The `svmviz` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from svmviz.cli.words import language, text, told
from svmviz.content import DEFAULT_LANGUAGE, LANGUAGES
from svmviz.errors import InputError
from svmviz.hosts.streamlit import LOOPBACK, launch

COMMANDS = ("solve", "export", "homework", "check", "mark", "site")


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows code page has no γ
            stream.reconfigure(errors="backslashreplace")
    # Read first, since the help depends on it.
    chosen = _language_option().parse_known_args(argv)[0].lang
    language.set(chosen or DEFAULT_LANGUAGE)
    args = _parser(sys.argv[1:] if argv is None else argv).parse_args(argv)
    args.lang = chosen  # a command's own default would hide one given before it
    try:
        if args.command is None:
            return launch.serve(args.host, args.port, not args.no_browser, chosen)
        return args.perform(args) or 0
    except InputError as error:
        print(f"svmviz: {told(error)}", file=sys.stderr)
        return 1
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130


def _language_option() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="svmviz", add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", choices=LANGUAGES, help=text("cli.help.lang"))
    return parser


def _parser(words: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="svmviz", description=text("cli.about"), parents=[_language_option()]
    )
    parser.add_argument("--port", type=int, metavar="N", help=text("cli.help.port"))
    parser.add_argument("--host", default=LOOPBACK, metavar="ADDRESS", help=text("cli.help.host"))
    parser.add_argument("--no-browser", action="store_true", help=text("cli.help.no_browser"))

    commands = parser.add_subparsers(dest="command")
    for name in COMMANDS:
        about = text(f"cli.{name}")
        options = commands.add_parser(
            name, help=about, description=about, parents=[_language_option()]
        )
        if name in words:  # importing the solver would hold up the app's start
            command = import_module(f"svmviz.cli.{name}")
            command.add_options(options)
            options.set_defaults(perform=command.perform)
    return parser
