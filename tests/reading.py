"""Reads a frame as a student would: from the MathML on screen, with exact arithmetic."""

import math
import re
from fractions import Fraction
from xml.etree import ElementTree

from svmviz.model.display import LISTED_NUMBERS
from svmviz.player.frames import FrameBuilder
from svmviz.player.run_drawing import RunDrawing

SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
OPERATORS = {"−": "-", "·": "*", "⋅": "*", "=": "==", "≈": "=="}


def filled(templates, line):
    name, values = line
    root = ElementTree.fromstring(templates[name])
    for slot in root.iterfind(".//*[@data-slot]"):
        key = slot.get("data-slot")
        slot.text = values[int(key) if isinstance(values, list) else key]
    return root


def words(templates, lines):
    return " ".join("".join(filled(templates, line).itertext()) for line in lines)


def number(text):
    text = text.strip("()").replace("−", "-").replace("×10", "e").translate(SUPERSCRIPTS)
    return float(text.replace("∞", "inf")) if "∞" in text else Fraction(text)


def _python(node):
    parts = [_python(child) for child in node if child.text or len(child) or child.tag != "mn"]
    if "data-fraction" in node.attrib:
        before, (top, bottom), after = node
        return f"number('{before.text}{top.text}/{bottom.text}{after.text}')"
    match node.tag:
        case "mn":
            return f"number({node.text!r})"
        case "mo" | "mi":
            return OPERATORS.get(node.text, node.text or "")
        case "mfrac":
            return f"(({parts[0]}) / ({parts[1]}))"
        case "msup":
            return f"({parts[0]}) ** {parts[1]}"
        case "msqrt":
            return f"sqrt({''.join(parts)})"
    return "".join(parts)


def arithmetic(templates, line):
    """(what the numbers shown work out to, the result shown), or None if nothing is worked out."""
    working = filled(templates, line).find("div/span")
    if working is None:
        return None
    *terms, result = map(_python, working)
    sides = [re.sub("^==", "", side) for side in ("".join(terms), result)]
    return tuple(eval(side, {"number": number, "sqrt": math.sqrt}) for side in sides)


def frames_of(run, view, scene=None):
    """Train's frames, with all that the working draws on the plane."""
    layers = {"regions", "band", "slack", "rings", LISTED_NUMBERS}
    return FrameBuilder(RunDrawing(run, view, layers), "en", scene=scene)
