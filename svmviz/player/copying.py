"""What "Copy LaTeX" copies: plain amsmath, which is sent once with an equation's template."""

import html

from svmviz.content import text
from svmviz.explain.formula import Formula


def copyable(latex: str) -> str:
    """The last child of a displayed equation, where equation-copying.js puts "Copy LaTeX".

    It fills each @0@ from the slot of that number.
    """
    return f'<span class="sv-latex" data-latex="{html.escape(latex)}"></span>'


def copying_words(language: str) -> str:
    """For a page without icons.html, which has the same."""
    names = ("name", "copied", "refused")
    words = (f' data-{name}="{html.escape(text(f"copying.{name}", language))}"' for name in names)
    return f'<template class="sv-copying-words"{"".join(words)}></template>'


def worked_latex(formula: Formula) -> str:
    """Slots: each operand in order, then the sign before the result, then the result."""
    count = len(formula.operands)
    slots = iter(range(count))
    left, right, result = formula.result_symbol, formula.with_symbols(), f"@{count}@ @{count + 1}@"
    if formula.is_one_number:
        return rf"\[ {left} = {right} {result} \]"
    numbers = formula.with_numbers(lambda _: f"@{next(slots)}@")
    return f"\\begin{{align*}}\n  {left} &= {right} \\\\\n  &= {numbers} {result}\n\\end{{align*}}"
