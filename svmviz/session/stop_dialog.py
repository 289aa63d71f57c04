"""A stop's title, its note and what the clicker does there, when it is added or edited."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from svmviz.errors import InputError, Message
from svmviz.io.lecture import LabStop, LessonStop, Stop
from svmviz.player.protocol import Control
from svmviz.session.dialog import DialogForm
from svmviz.session.form import Entry
from svmviz.session.lectures import clicked_lines, lines_of, subject_of
from svmviz.session.pages import LECTURES
from svmviz.session.visit import Visit

NEXT_STOP = "next"
USUAL_STEPS = 1  # that the clicker goes on by, until the user says how far


class StopDialog(DialogForm):
    def __init__(self, visit: Visit, stop: Stop, index: int | None = None) -> None:
        """With no `index`, it is a new stop."""
        super().__init__(visit)
        self.title = "lecture.add" if index is None else "lecture.edit"
        self._before, self._stop, self._index = stop, stop, index
        self._words = {"title": stop.title, "note": stop.note}  # checked only at the end

    def __iter__(self) -> Iterator[Entry]:
        stop, words = self._stop, self._words
        usual = self.words("lecture.usual_title", title=subject_of(stop, self.session.language))
        for kind, name, example in (("line", "title", usual), ("text", "note", "")):
            change = partial(self._write, name)
            yield self.entry(
                kind, name, f"lecture.{name}", change, value=words[name], texts=[example]
            )
        yield from self._steps(stop) if isinstance(stop, LabStop) else self._lines(stop)
        button = "lecture.add_button" if self._index is None else "lecture.done"
        yield self.entry("button", "keep", button, self._keep, is_main=True)
        if self._index is None and self.visit.own_lecture.text:
            link = f'<a href="{LECTURES}">{self.words("lecture.see_stops")}</a>'
            yield Entry(Control(kind="words", name="see_stops", label=link))

    def _write(self, name: str, words: object) -> None:
        self._words[name] = str(words)

    def _change(self, **changes: Any) -> None:
        self._stop = replace(self._stop, **changes)

    def _lines(self, stop: LessonStop) -> Iterator[Entry]:
        lines, clicked = lines_of(stop), clicked_lines(stop)
        if len(lines) < 2:
            return
        options = [(name, str(number)) for number, name in enumerate(lines, 1)]

        def arrive_at(line: str) -> None:
            self._change(line=line, last_line=max(line, clicked[-1], key=lines.index))

        yield self.entry(
            "list",
            "line",
            "lecture.line",
            arrive_at,
            value=clicked[0],
            options=options,
            row="clicker",
        )
        yield self.entry(
            "list", "last_line", "lecture.last_line", lambda line: self._change(last_line=line),
            value=clicked[-1], options=options[lines.index(clicked[0]) :], row="clicker",
        )  # fmt: skip

    def _steps(self, stop: LabStop) -> Iterator[Entry]:
        saved, mode = stop.saved, stop.saved.display.mode
        if mode not in ("train", "compare", "sweep"):
            return
        has_phases = mode == "train" and (
            not saved.scene.settings.multiclass or saved.scene.machine
        )
        stepping = [] if saved.step is None else ["step", "phase"] if has_phases else ["step"]

        def choose(click: str) -> None:
            if click in stepping:
                last = stop.last_step or (saved.step or 0) + USUAL_STEPS
                self._change(click=click, last_step=last)
            else:
                self._change(click=None if click == NEXT_STOP else click, last_step=None)

        def go_up_to(step: object) -> None:
            if not (isinstance(step, int | float) and float(step).is_integer() and step >= 1):
                raise InputError("whole", name="step", value=step)
            self._change(last_step=int(step))

        options = self.options("lecture.clicks", [NEXT_STOP, *stepping, "play"])
        yield self.entry(
            "list", "click", "lecture.click", choose,
            value=stop.click or NEXT_STOP, options=options, row="clicker",
        )  # fmt: skip
        if stop.click in stepping:
            yield self.entry(
                "number",
                "last_step",
                "lecture.last_step",
                go_up_to,
                value=stop.last_step,
                row="clicker",
            )

    def _keep(self, _: object) -> None:
        own, index = self.visit.own_lecture, self._index
        stops = list(own.lecture.stops)
        self._change(**self._words)
        if index is None:
            stops.append(self._stop)
        elif stops[index : index + 1] == [self._before]:
            stops[index] = self._stop
        else:
            raise InputError("lecture.changed")
        own.change(replace(own.lecture, stops=tuple(stops)))
        if index is None:
            self.visit.confirmation = Message("lecture.added", number=len(stops))
        self.close()
