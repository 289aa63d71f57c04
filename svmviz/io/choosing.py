"""From a table to points: which columns, and which classes."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from svmviz.errors import InputError, Listed, Message
from svmviz.io.cells import Cell, identity, is_missing
from svmviz.io.columns import Column, columns_of
from svmviz.io.headings import names_a_feature, names_a_row
from svmviz.io.labelling import MOST_CLASSES, label_columns, last_of, value_column
from svmviz.io.sheet import Sheet
from svmviz.model.scene import Names, Points, short
from svmviz.model.settings import CLASSIFICATION, REGRESSION

_LONGEST_CHANCE_COUNT = 20  # rows; a measurement does not go 1, 2, 3, … for longer
_MOST_ROWS_NAMED = 5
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


class Reading(NamedTuple):
    points: Points
    names: Names
    choice: Choice  # with nothing left to a default
    notes: tuple[Message, ...]  # on all that was left out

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

    def labels(self, choice: Choice) -> list[Column]:
        """The label, or the several columns that could be it."""
        given = [each for each in self.columns if each.index == self.sheet.label]
        if choice.label or given:
            return [choice.label] if choice.label else given
        taken = choice.features or ()
        free = [each for each in self.columns if each not in taken and not each.is_empty]
        free = free or self.columns
        if choice.task == REGRESSION:
            return [value_column(free)]
        found = label_columns(free, len(taken))
        if choice.classes:
            likeliest = [*reversed(found), last_of(free)]
            return [c for c in likeliest if set(choice.classes) <= set(c.classes)][:1] or found
        return found

    def label_of(self, choice: Choice) -> Column:
        return self.labels(choice)[-1]

    def candidates(self, choice: Choice) -> list[Column]:
        """The columns that could be features."""
        label = self.label_of(choice)
        found = [each for each in self.columns if each.is_feature and each != label]
        if len(found) > FEATURE_COUNTS[choice.task]:
            return [each for each in found if not _is_spare_counter(each, found[0])]
        if choice.task == REGRESSION:
            return found
        return [each for each in found if not self._numbers_the_points(each, label)]

    def _numbers_the_points(self, column: Column, label: Column) -> bool:
        """Whether 1, 2, 3, … is an id even though no other column could take its place."""
        if not column.counts_rows or names_a_feature(column.name):
            return False
        if names_a_row(column.name) or len(column.cells) > _LONGEST_CHANCE_COUNT:
            return True
        return column == self.columns[0] and (
            label != last_of(self.columns) or self.columns[1].name.casefold() in ("x", "x1")
        )

    def likely_task(self, current: str, given: Choice | None = None) -> str:
        """The current one, unless the table and the columns already chosen fit only the other."""
        choice = replace(given or Choice(current), task=CLASSIFICATION)
        labels = self.labels(choice)
        label, count = labels[-1], len(choice.features or self.candidates(choice))
        if len(labels) > 1 or choice.classes or not label.is_numeric:
            return CLASSIFICATION
        if len(label.classes) <= 2:
            # A bare x and y may be a step to fit.
            is_label = count >= 2 or (label.is_two_valued and len(self.columns) > 2)
            return CLASSIFICATION if is_label else current
        regression = replace(choice, task=REGRESSION)
        if self.label_of(regression) != label and len(label.classes) < label.present / 2:
            return CLASSIFICATION
        return REGRESSION if len(choice.features or self.candidates(regression)) == 1 else current

    def read(self, choice: Choice) -> Reading:
        """Raises Undecided rather than guess, and InputError at the first bad cell."""
        *rivals, label = self.labels(choice)
        if rivals:
            raise Undecided("which_label", "labels", choices=_titles([*rivals, label]))
        features = self._features(choice)
        if len({*features, label}) <= len(features):
            raise InputError("choose.twice")
        notes = [*self.sheet.notes]
        if unused := [each for each in self.columns if each not in (*features, label)]:
            notes.append(Message("read.unused", columns=_titles(unused)))
        if choice.task == CLASSIFICATION and choice.features is None:
            counters = [c for c in features if c.counts_rows and not names_a_feature(c.name)]
            notes += [Message("read.counter", column=each.title) for each in counters if each.name]
        choice = replace(choice, label=label, features=features)
        names = Names(self.source, *[each.name for each in (*features, label)][:2])
        if choice.task == REGRESSION:
            rows = range(len(self.sheet.rows))
            points, gaps = self._complete(
                {t: [features[0].number(t), label.number(t), 1] for t in rows}
            )
            return Reading(points, names, choice, (*notes, *gaps))

        signs = signs_of(self._classes(label, choice))
        found = {}
        for t, cell in enumerate(label.cells):
            if sign := math.nan if is_missing(cell) else signs.get(identity(cell)):
                found[t] = [*(each.number(t) for each in features), sign]
        points, gaps = self._complete(found)
        notes += gaps
        if left_out := [each.name for key, each in label.classes.items() if key not in signs]:
            count = f"{len(label.cells) - len(found):,}"
            notes.append(Message("read.left_out", count=count, classes=_listed(left_out)))
        called = {sign: label.classes[key].name for key, sign in signs.items()}
        names = replace(names, positive=called.get(1, ""), negative=called.get(-1, ""))
        return Reading(points, names, replace(choice, classes=tuple(signs)), tuple(notes))

    def _complete(self, rows: dict[int, list[float]]) -> tuple[Points, list[Message]]:
        """The rows with no value missing, and a note on the others."""
        gaps = {t: self.sheet.rows[t].number for t, row in rows.items() if math.isnan(sum(row))}
        if len(gaps) == len(rows):
            raise InputError("file.all_missing")
        points = Points([row for t, row in rows.items() if t not in gaps])
        numbers = _listed(map(str, gaps.values()), _MOST_ROWS_NAMED)
        key = "read.missing_once" if len(gaps) == 1 else "read.missing"
        return points, [Message(key, count=f"{len(gaps):,}", rows=numbers)] if gaps else []

    def _features(self, choice: Choice) -> tuple[Column, ...]:
        found = choice.features if choice.features is not None else tuple(self.candidates(choice))
        needed = FEATURE_COUNTS[choice.task]
        if len(found) == needed:
            return found
        if choice.features is not None:
            raise InputError(f"choose.count.{choice.task}")
        if len(found) > needed:
            raise Undecided("features", f"features.{choice.task}", choices=_titles(found))
        label = self.label_of(choice)
        others = [each for each in self.columns if each != label]
        ids = [c for c in others if c.is_named_id or (c.is_feature and c not in found)]
        if len(others) == needed and not ids:
            return tuple(others)  # they must be meant, and their first bad cell will be reported
        if len(found) == 1 and self.likely_task(choice.task, choice) == REGRESSION:
            raise Undecided("task", "regression")
        if len(found) == 1 and len(label.classes) > MOST_CLASSES:
            for t in range(len(label.cells)):
                label.number(t)  # it is a regression's y, and text such as 5 kg is the fault
        if len(found) == 1:
            titles = {"label": label.title, "feature": found[0].title, "ids": _titles(ids)}
            raise Undecided("second_feature", "one_left" if ids else "one_feature", **titles)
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


def _is_spare_counter(column: Column, first: Column) -> bool:
    return (column == first or names_a_row(column.name)) and column.counts_rows


def signs_of(labels: Sequence[Cell]) -> dict[Cell, int]:
    """Of two labels the larger is +1. A label on its own is +1 unless it is 0 or negative."""
    if len(labels) == 1:
        return {labels[0]: -1 if isinstance(labels[0], float) and labels[0] <= 0 else 1}

    def size(label: Cell) -> tuple[bool, bool, Cell]:
        # These two mean positive, yet come before their opposites in Unicode.
        return str(label).startswith(("+", "正")), isinstance(label, str), label

    return dict(zip(sorted(labels, key=size), (-1, 1), strict=False))


def classes_in(label: Column) -> Listed:
    """With the row of one that comes only once, as it is probably a slip."""
    return Listed(
        Message("read.class_once" if count == 1 else "read.class", name=name, count=count, row=row)
        for name, count, row in islice(label.classes.values(), MOST_CLASSES)
    )


def _titles(columns: Iterable[Column]) -> str:
    return _listed(column.title for column in columns)


def _listed(words: Iterable[str], most: int = MOST_CLASSES) -> str:
    every = list(words)
    return ", ".join(every[:most]) + ", …" * (len(every) > most)
