"""Compiles LaTeX for the tests."""

import os
import re
import shutil
import subprocess
from contextlib import closing

import pypdfium2
import pytest


def pages_of(pdf):
    """The text that is within each page's bounds, with no spaces: a PDF's reader guesses those."""
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return ["".join(page.get_textpage().get_text_bounded().split()) for page in document]


def typeset(source, engine="pdflatex"):
    """One run on this file, which must go cleanly. It gives each page's text."""
    if not shutil.which(engine):
        give_up = pytest.fail if os.environ.get("SVMVIZ_REQUIRE_TOOLS") else pytest.skip
        give_up(f"needs {engine}")
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", source.name]
    done = subprocess.run(command, cwd=source.parent, capture_output=True, timeout=300)
    log = source.with_suffix(".log").read_text(encoding="latin-1")
    assert done.returncode == 0, log[-2000:]
    faults = re.findall("Overfull.*|Missing character.*", log)
    assert not faults, faults
    return pages_of(source.with_suffix(".pdf"))


def typeset_pasted(snippets, folder, setup=""):
    """In a document that has only amsmath, on paper that is wide enough for any of them."""
    source = folder / "pasted.tex"
    paper = r"\pdfpagewidth=60cm \textwidth=50cm"
    head = [r"\documentclass{article}\usepackage{amsmath}", paper, setup, r"\begin{document}"]
    source.write_text("\n".join([*head, *snippets, r"\end{document}"]), encoding="utf-8")
    return "".join(typeset(source))
