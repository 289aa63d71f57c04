"""Writes the space around each operator into MathML, much as TeX would set it.

Left to themselves the engines disagree: each has its own dictionary of operators, and its own
idea of whether the space goes with a sign that stands alone or that has a subscript.
"""

from xml.etree.ElementTree import Element

NONE, THIN, MEDIUM, THICK = "0", "0.167em", "0.222em", "0.278em"
FUNCTIONS = ("min", "max", "exp", "ln", "log", "tanh")
_SIGNS = set("+−")
_OPENING = set("([{")
# Before and after. Any other operator is a relation.
_SPACES = {
    **dict.fromkeys((*"()[]{}|‖!?*.∂∇Δ∑", *FUNCTIONS), (NONE, NONE)),
    **dict.fromkeys(",;", (NONE, THIN)),
    **dict.fromkeys("·⋅×/", (THIN, THIN)),
    **dict.fromkeys(_SIGNS, (MEDIUM, MEDIUM)),
}
_SET_APART = {"∑", *FUNCTIONS}  # from the factors beside them
_SCRIPTED = ("msub", "msup", "msubsup")
_ROWS = ("mrow", "mstyle", "msqrt")


def space_out(parent: Element, is_script: bool = False) -> None:
    is_row = parent.tag in _ROWS
    before = None
    for index, node in enumerate(parent):
        if node.tag == "mrow" and len(node) == 0:
            node.tag = "mi"  # `{}` stands for an operand, and Firefox takes an empty row for none
        if node.tag == "mo":
            is_tight = is_script or not is_row or len(parent) == 1
            is_sign = node.text in _SIGNS and _awaits_an_operand(before)
            left, right = (NONE, NONE) if is_tight or is_sign else _spaces(node)
            node.attrib.update(lspace=left, rspace=right)
        if node.tag != "mspace":
            before = node
        space_out(node, is_script or (parent.tag in _SCRIPTED and index > 0))
    if is_row:
        _part_factors(parent)


def _spaces(operator: Element) -> tuple[str, str]:
    return _SPACES.get(operator.text or "", (THICK, THICK))


def _awaits_an_operand(node: Element | None) -> bool:
    return node is None or (
        node.tag == "mo" and (node.text in _OPENING or _spaces(node)[1] != NONE)
    )


def _is_set_apart(node: Element) -> bool:
    return (node[0] if node.tag in _SCRIPTED else node).text in _SET_APART


def _is_its_own_gap(node: Element) -> bool:
    """A bracket, a comma, or an operator with a space before it."""
    return node.tag == "mo" and (node.text in _OPENING or _spaces(node) != (NONE, NONE))


def _part_factors(row: Element) -> None:
    """With a space of its own, since WebKit would put a ∑'s between it and its subscript."""
    for index in range(len(row) - 1, 0, -1):
        left, right = row[index - 1], row[index]
        if "mspace" in (left.tag, right.tag) or _awaits_an_operand(left):
            continue
        if _is_set_apart(right) or (_is_set_apart(left) and not _is_its_own_gap(right)):
            row.insert(index, Element("mspace", width=THIN))
