"""Polynomials in the features, with fractions for coefficients."""

from collections import defaultdict
from fractions import Fraction

from svmviz.explain.numbers import SUBSCRIPT, SUPERSCRIPT

Terms = dict[tuple[int, ...], Fraction]  # a polynomial: each term's features, and its coefficient


def multiplied(first: Terms, second: Terms) -> Terms:
    product: Terms = defaultdict(Fraction)
    for term, a in first.items():
        for other, b in second.items():
            product[tuple(sorted(term + other))] += a * b
    return product


def written_out(f: Terms, is_one_feature: bool) -> str:
    parts = []
    for term, coefficient in f.items():
        variables = "".join(
            ("x" if is_one_feature else f"x{k + 1}".translate(SUBSCRIPT))
            + str(term.count(k)).translate(SUPERSCRIPT) * (term.count(k) > 1)
            for k in dict.fromkeys(term)
        )
        size = str(abs(coefficient))
        if variables:
            size = "" if size == "1" else f"({size})" if "/" in size else size
        parts += ["−" if coefficient < 0 else "+", size + variables]
    return (parts[0].strip("+") + " ".join(parts[1:])) if parts else "0"
