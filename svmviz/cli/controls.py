"""`--set`, which moves a lesson's controls."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from svmviz.course.controls import LessonControl
from svmviz.decks.survey import controls_of
from svmviz.errors import InputError, Listed
from svmviz.io.lecture import LessonStop, Value
from svmviz.model.scene import short

SWITCHED = {"on": True, "off": False, "true": True, "false": False}


def asked_for(settings: Sequence[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for setting in settings:
        name, _, value = (part.strip() for part in setting.partition("="))
        if not (name and value):
            raise InputError("shape", flag="set", shape="NAME=VALUE", value=setting)
        if found.setdefault(name, value) != value:
            raise InputError("control.twice", name=name)
    return found


def applied(stops: Sequence[LessonStop], settings: Mapping[str, str]) -> tuple[LessonStop, ...]:
    """Each setting goes to every part that has such a control."""
    if not settings:
        return tuple(stops)
    moved = [_moved(stop, settings) for stop in stops]
    known = Listed(dict.fromkeys(name for _, controls in moved for name in controls))
    for name in settings:
        if name not in known:
            key = "control.unknown" if known else "control.none"
            raise InputError(key, name=short(name), choices=known)
    return tuple(stop for stop, _ in moved)


def _moved(
    stop: LessonStop, settings: Mapping[str, str]
) -> tuple[LessonStop, dict[str, LessonControl]]:
    """One control at a time, from the top, since each may bring in or alter those below it."""
    controls, waiting = controls_of(stop), dict(settings)
    while name := next((name for name in controls if name in waiting), None):
        words = waiting.pop(name)
        about = {"name": name, "part": f"{stop.lesson}/{stop.part}", "value": short(words)}
        value = _value(controls[name], words, about)
        stop = replace(stop, values={**stop.values, name: value})
        controls = controls_of(stop)
        if (taken := controls[name].value) != value:
            raise InputError("control.between_stops", **about, nearest=taken)
    return stop, controls


def _value(control: LessonControl, words: str, about: Mapping[str, str]) -> Value:
    if control.kind == "slider":
        return _number(control.details["stops"], words, about)
    options = SWITCHED if control.kind == "toggle" else {o: o for o in control.details["options"]}
    if words not in options:
        raise InputError("control.choice", **about, choices=Listed(options))
    return options[words]


def _number(stops: Sequence[float], words: str, about: Mapping[str, str]) -> float:
    try:
        number = float(words)
    except ValueError:
        number = math.nan
    is_count = all(stop == round(stop) for stop in stops)  # such as a degree or a step
    if not stops[0] <= number <= stops[-1] or (is_count and not number.is_integer()):
        key = "control.whole" if is_count else "control.range"
        raise InputError(key, **about, low=f"{stops[0]:.12g}", high=f"{stops[-1]:.12g}")
    return number
