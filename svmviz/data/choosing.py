"""From a table to points: which columns, which classes, and whether to standardise."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from svmviz.data.cells import Cell, identity
from svmviz.data.columns import Column, columns_of
from svmviz.data.sheet import Sheet
from svmviz.errors import InputError, Listed, Message
from svmviz.scene import Names, Points, Scale, short
from svmviz.settings import CLASSIFICATION, REGRESSION

UNEQUAL = 10  # features whose deviations differ by more than this factor stall SMO
MOST_CLASSES = 30  # a column with more values is a measurement
FEATURE_COUNTS = {CLASSIFICATION: 2, REGRESSION: 1}


class Undecided(InputError):
    """The table allows several choices. `choice` is the one that the user has to make."""

    def __init__(self, choice: str, key: str, /, **values: object) -> None:
        super().__init__(f"choose.{key}", **values)
        self.choice = choice


@dataclass(frozen=True)
class Choice:
    """None stands for the default."""

    task: str
    label: Column | None = None  # y, in a regression
    features: tuple[Column, ...] | None = None
    classes: tuple[Cell, ...] | None = None  # by identity
    standardise: bool | None = None


class Reading(NamedTuple):
    points: Points
    names: Names
    scale: Scale | None
    choice: Choice  # with nothing left to a default
    notes: tuple[Message, ...]  # on all that was left out, and on rescaling

    @property
    def summary(self) -> list[Message]:
        """The columns and the classes that were taken."""
        assert self.choice.features
        assert self.choice.label
        titles = dict(zip(("across", "up"), (c.title for c in self.choice.features), strict=False))
        columns = Message(
            f"read.columns.{self.choice.task}", label=self.choice.label.title, **titles
        )
        classes = {"positive": self.names.positive, "negative": self.names.negative}
        return [columns, *(Message(f"read.{k}", name=name) for k, name in classes.items() if name)]


class Table:
    def __init__(self, sheet: Sheet, source: str = "") -> None:
        self.sheet, self.source, self.columns = sheet, source, columns_of(sheet)

    def column(self, wanted: str) -> Column:
        """By its name or its number."""
        named = [
            each for each in self.columns if each.title.casefold() == wanted.strip().casefold()
        ]
        numbered = [each for each in self.columns if str(each.index + 1) == wanted.strip()]
        if not named + numbered:
            raise InputError("choose.no_column", name=short(wanted), choices=_titles(self.columns))
        return next((each for each in named if each.title == wanted.strip()), (named + numbered)[0])

    def label_of(self, choice: Choice) -> Column:
        given = [each for each in self.columns if each.index == self.sheet.label]
        free = [
            each
            for each in self.columns
            if each not in (choice.features or ()) and not each.is_empty
        ]
        return choice.label or (given or free or self.columns)[-1]

    def candidates(self, choice: Choice) -> list[Column]:
        """The columns that could be features. 1, 2, 3, … is a feature if no other will do."""
        label = self.label_of(choice)
        numeric = [each for each in self.columns if each.is_numeric and each != label]
        found = [each for each in numeric if not each.is_named_id]
        has_spare = len(found) > FEATURE_COUNTS[choice.task]
        return found[1:] if has_spare and found[0].counts_rows else found

    def likely_task(self, current: str) -> str:
        """The current one, unless the table's shape fits only the other."""
        choice = Choice(CLASSIFICATION)
        count, label = len(self.candidates(choice)), self.label_of(choice)
        if len(label.classes) <= 2:
            return CLASSIFICATION if count >= 2 else current
        if not label.is_numeric:
            return CLASSIFICATION
        return REGRESSION if count == 1 else current

    def read(self, choice: Choice) -> Reading:
        """Raises Undecided rather than guess, and InputError at the first bad cell."""
        label = self.label_of(choice)
        features = self._features(choice)
        if len({*features, label}) <= len(features):
            raise InputError("choose.twice")
        unused = [each for each in self.columns if each not in (*features, label)]
        notes = [*self.sheet.notes]
        if unused:
            notes.append(Message("read.unused", columns=_titles(unused)))
        if choice.label is None and len(label.classes) < 2 and choice.task == CLASSIFICATION:
            likelier = [each for each in unused if len(each.classes) == 2]
            if likelier:
                raise Undecided("label", "one_value", column=label.title, choices=_titles(likelier))
        choice = replace(choice, label=label, features=features)
        names = Names(self.source, *[each.name for each in (*features, label)][:2])
        rows = range(len(self.sheet.rows))
        if choice.task == REGRESSION:
            points = Points([(features[0].number(t), label.number(t), 1) for t in rows])
            return Reading(points, names, None, choice, tuple(notes))

        signs = signs_of(self._classes(label, choice))
        found = []
        for t in rows:
            label.check_present(t)
            if sign := signs.get(identity(label.cells[t])):
                found.append([*(each.number(t) for each in features), sign])
        points = Points(found)
        if left_out := [each.name for key, each in label.classes.items() if key not in signs]:
            count = f"{len(rows) - len(points):,}"
            notes.append(Message("read.left_out", count=count, classes=_listed(left_out)))
        called = {sign: label.classes[key].name for key, sign in signs.items()}
        names = replace(names, positive=called.get(1, ""), negative=called.get(-1, ""))
        scale = _scale(points, choice.standardise)
        if scale and choice.standardise is None:
            notes.append(Message("read.standardised", ratio=f"{scale.ratio:,.0f}"))
        choice = replace(choice, classes=tuple(signs), standardise=scale is not None)
        return Reading(points, names, scale, choice, tuple(notes))

    def _features(self, choice: Choice) -> tuple[Column, ...]:
        found = choice.features if choice.features is not None else tuple(self.candidates(choice))
        needed = FEATURE_COUNTS[choice.task]
        if len(found) == needed:
            return found
        if choice.features is not None:
            raise InputError(f"choose.count.{choice.task}")
        if len(found) > needed:
            raise Undecided("features", f"features.{choice.task}", choices=_titles(found))
        others = [each for each in self.columns if each != self.label_of(choice)]
        if len(others) == needed and not any(each.is_named_id for each in others):
            return tuple(others)  # they must be meant, and their first bad cell will be reported
        if len(found) == 1 and self.likely_task(choice.task) == REGRESSION:
            raise Undecided("task", "regression")
        raise Undecided("features", f"too_few.{choice.task}", choices=_titles(self.columns))

    def _classes(self, label: Column, choice: Choice) -> Sequence[Cell]:
        known = label.classes
        if choice.classes is not None:
            if (
                len(set(choice.classes) & set(known)) != min(len(known), 2)
                or len(choice.classes) > 2
            ):
                raise InputError("choose.two_classes", choices=classes_in(label))
            return [key for key in choice.classes if key in known]
        if len(known) > MOST_CLASSES:
            raise Undecided("label", "label", column=label.title, count=f"{len(known):,}")
        if len(known) > 2:
            raise Undecided("classes", "classes", column=label.title, choices=classes_in(label))
        return list(known)


def signs_of(labels: Sequence[Cell]) -> dict[Cell, int]:
    """Of two labels the larger is +1. A label on its own is +1 unless it is 0 or negative."""
    if len(labels) == 1:
        return {labels[0]: -1 if isinstance(labels[0], float) and labels[0] <= 0 else 1}

    def size(label: Cell) -> tuple[bool, bool, Cell]:
        # These two mean positive, yet come before their opposites in Unicode.
        return str(label).startswith(("+", "正")), isinstance(label, str), label

    return dict(zip(sorted(labels, key=size), (-1, 1), strict=False))


def _scale(points: Points, wanted: bool | None) -> Scale | None:
    if wanted is not None:
        return Scale.of(points) if wanted else None
    with suppress(InputError):  # a constant feature
        scale = Scale.of(points)
        return scale if scale.ratio > UNEQUAL else None
    return None


def classes_in(label: Column) -> Listed:
    """With the row of one that comes only once, as it is probably a slip."""
    return Listed(
        Message("read.class_once" if count == 1 else "read.class", name=name, count=count, row=row)
        for name, count, row in islice(label.classes.values(), MOST_CLASSES)
    )


def _titles(columns: Iterable[Column]) -> str:
    return _listed(column.title for column in columns)


def _listed(words: Iterable[str]) -> str:
    every = list(words)
    return ", ".join(every[:MOST_CLASSES]) + ", …" * (len(every) > MOST_CLASSES)
