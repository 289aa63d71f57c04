"""The scene being edited, with undo and redo."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from svmviz.core.manual_pairs import BY_RULE, ManualPairs
from svmviz.figures.view import View, aspect_for
from svmviz.io.scene_file import SavedScene
from svmviz.model.defaults import FOLLOW_THE_DATA
from svmviz.model.presets import OPENING_PRESETS, PRESETS, Recipe
from svmviz.model.scene import FARTHEST, Names, Points, Scale, Scene
from svmviz.model.settings import CLASSIFICATION, EPSILON, Settings

MOST_UNDOS = 200
ZOOM = 1.5

Edit = Mapping[str, Any]  # as the player sends it; see docs/architecture.md


@dataclass(frozen=True)
class Data:
    """The points, where they came from and how they are framed: what undo brings back."""

    points: Points
    view: View
    preset: str | None = None  # None once the points are the user's own
    recipe: Recipe | None = None
    is_sample: bool = False  # put there by the app, and neither chosen nor changed by the user
    errand: str | None = None  # the lesson or the case of the gallery whose scene this is
    names: Names = field(default_factory=Names)
    scale: Scale | None = None
    manual_pairs: ManualPairs = BY_RULE
    automatic: frozenset[str] = frozenset()

    @staticmethod
    def of(stored: SavedScene) -> "Data":
        scene = stored.scene
        view = View.around(scene.points.X, aspect_for(scene.settings.task, scene.scale))
        if stored.window:
            view = View(*stored.window, view.aspect).including(scene.points.X)
        origin = stored.preset, stored.recipe
        return Data(
            scene.points,
            view,
            *origin,
            names=scene.names,
            scale=scene.scale,
            manual_pairs=scene.manual_pairs,
            automatic=scene.automatic,
        )

    def scene(self, settings: Settings, in_fractions: bool) -> Scene:
        return Scene(
            self.points,
            settings,
            self.scale,
            self.names,
            self.manual_pairs,
            in_fractions,
            self.automatic,
        )

    def stored(self, settings: Settings, in_fractions: bool = False) -> SavedScene:
        view = self.view
        is_fitted = view == View.around(self.points.X, view.aspect)
        window = None if is_fitted else (view.x, view.y, view.half_width, view.half_height)
        scene = self.scene(settings, in_fractions)
        return SavedScene(scene, window=window, preset=self.preset, recipe=self.recipe)


def stored_preset(name: str, settings: Settings | None = None) -> SavedScene:
    return SavedScene(PRESETS[name].scene(settings), preset=name, recipe=PRESETS[name].recipe)


class Workspace:
    """The points and settings of one task."""

    def __init__(self, preset: str | None = None, task: str = CLASSIFICATION) -> None:
        opening = stored_preset(preset or OPENING_PRESETS[task])
        self.settings, self.task = opening.scene.settings, opening.scene.settings.task
        self.data = replace(Data.of(opening), is_sample=preset is None)
        self.set_aside: list[tuple[Data, Settings]] = []  # the user's own, while they try a sample
        self.soft_C = self.settings.C  # where C returns to when the hard margin is switched off
        self.in_fractions = False
        self.given = frozenset[str]()  # the settings that the user has set, which a new file keeps
        self.loads = 0  # counts the times that all points were replaced
        self.opens_at: tuple[int | None, str | None] = None, None  # the last load's step and phase
        # Each entry has settings only if the change replaced them too.
        self._undo: deque[tuple[Data, Settings | None]] = deque(maxlen=MOST_UNDOS)
        self._redo: deque[tuple[Data, Settings | None]] = deque(maxlen=MOST_UNDOS)

    @property
    def scene(self) -> Scene:
        return self.data.scene(self.settings, self.in_fractions)

    @property
    def stored(self) -> SavedScene:
        return self.data.stored(self.settings, self.in_fractions)

    @property
    def slider_shifts(self) -> dict[str, int]:
        """How many powers of ten each slider's range moves, to be around what suits the data."""
        scene, usual = self.scene, Settings(epsilon=EPSILON)
        suited = replace(scene, automatic=FOLLOW_THE_DATA - {"standardise"}).suited().settings
        return {
            name: round(math.log10((getattr(suited, name) or EPSILON) / getattr(usual, name)))
            for name in ("gamma", "C", "epsilon", "tol")
        }

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def configure(self, **changes: Any) -> None:
        """The learner's own pairs are left to undo, if they would now mean other steps."""
        scene, manual_pairs = self.scene.with_settings(**changes), self.data.manual_pairs
        if manual_pairs != BY_RULE and not (
            manual_pairs.are_opening and changes.keys() <= {"rule", "seed", "tol"}
        ):
            self._remember(self.settings)
            self.data = replace(self.data, manual_pairs=BY_RULE)
        self.given |= changes.keys() & FOLLOW_THE_DATA
        self.data = self._scaled_as(scene)
        self._set(scene.settings)

    def follow_rule(self, rule: str) -> None:
        if self.data.manual_pairs != BY_RULE:
            self.take_turns(BY_RULE)
        self.configure(rule=rule)

    def take_turns(self, manual_pairs: ManualPairs, show_step: int | None = None) -> None:
        self._load(replace(self.data, manual_pairs=manual_pairs, is_sample=False))
        self.opens_at = show_step, None

    def load_preset(self, name: str) -> None:
        self.open(stored_preset(name, self.settings))

    def open(self, stored: SavedScene) -> None:
        self._load(Data.of(stored), stored.scene.settings)
        self.opens_at, self.given = (stored.step, stored.phase), frozenset()
        self.in_fractions = stored.scene.in_fractions

    def resume(self, stored: SavedScene) -> None:
        """Start from here, with nothing to undo."""
        self.data, self.in_fractions = Data.of(stored), stored.scene.in_fractions
        self._set(stored.scene.settings)

    def standardise(self, is_wanted: bool) -> None:
        self._load_model(self.scene.standardised(is_wanted))

    def regenerate(self, **changes: Any) -> None:
        """Draw the current preset again with another size, noise or seed."""
        if self.data.preset and self.data.recipe:
            recipe = replace(self.data.recipe, **changes)
            points = PRESETS[self.data.preset].points(recipe)
            self._load(Data(points, self._around(points), self.data.preset, recipe))

    def load_points(self, points: Points, names: Names | None = None) -> None:
        """The settings that the user has not set follow the new points' scale."""
        automatic = FOLLOW_THE_DATA - self.given
        scene = Scene(points, self.settings, names=names or Names(), automatic=automatic)
        scene = scene.suited()
        self._load(Data.of(SavedScene(scene)), scene.settings)

    def lend(
        self,
        points: Points,
        settings: Settings | None = None,
        errand: str | None = None,
        manual_pairs: ManualPairs = BY_RULE,
    ) -> None:
        """Show a sample. The user's own points are set aside until they ask for them back."""
        sample = Data(
            points, self._around(points), is_sample=True, errand=errand, manual_pairs=manual_pairs
        )
        if self.data.errand:  # its model goes with it
            settings = settings or PRESETS[OPENING_PRESETS[self.task]].model
        if self.data.is_sample:
            self.data = sample
            self._set(settings or self.settings)
            self._count_load()
            return
        if len(self.data.points):
            self.set_aside.append((self.data, self.settings))
        self._load(sample, settings)

    def take_back(self) -> None:
        if self.set_aside:
            self._load(*self.set_aside.pop())

    def apply(self, edit: Edit) -> None:
        rows, view = self.data.points.rows, self.data.view
        match edit["kind"]:
            case "add":
                self._edit_points(np.vstack([rows, edit["to"]]))
            case "change" if (t := self._find(edit)) is not None:
                changed = rows.copy()
                changed[t] = edit["to"]
                self._edit_points(changed, continues=edit.get("continues", False))
            case "remove" if (t := self._find(edit)) is not None:
                self._edit_points(np.delete(rows, t, axis=0))
            case "clear":
                self._clear()
            case "undo":
                self._restore(self._undo, self._redo)
            case "redo":
                self._restore(self._redo, self._undo)
            case "fit":
                self.data = replace(self.data, view=self._around(self.data.points, self.data.scale))
            case "zoom_out" if view.size < FARTHEST:
                self.data = replace(self.data, view=view.scaled(ZOOM))
            case "fractions":
                self.in_fractions = bool(edit["on"])
            case "drive":
                self.take_turns(self.data.manual_pairs.back_to(max(int(edit["after"]), 0)))
            case "hand_over":
                self.take_turns(replace(self.data.manual_pairs, pause_at=None))
            case "forget_turns":
                self.take_turns(BY_RULE)
            case "take_back":
                self.take_back()
            case "remedy":
                self._remedy(edit["name"])
        if edit.get("typed") and self.data.view != view:  # it went out of sight: give it room too
            self.data = replace(self.data, view=self.data.view.scaled(1.1))

    def _around(self, points: Points, scale: Scale | None = None) -> View:
        return View.around(points.X, aspect_for(self.task, scale))

    def _scaled_as(self, scene: Scene) -> Data:
        view = (
            self.data.view
            if scene.scale == self.data.scale
            else self._around(scene.points, scene.scale)
        )
        return replace(self.data, scale=scene.scale, view=view, automatic=scene.automatic)

    def _load_model(self, scene: Scene) -> None:
        self._load(replace(self._scaled_as(scene), manual_pairs=BY_RULE), scene.settings)

    def _clear(self) -> None:
        """Points placed from now on have nothing to do with a file's names or units."""
        if len(self.data.points) or self.data.names != Names() or self.data.scale:
            self._remember(None)
            self.data = Data(
                Points(), self._around(Points()) if self.data.scale else self.data.view
            )

    def _find(self, edit: Edit) -> int | None:
        """A point is known by its row, since an undo on its way here may have renumbered it."""
        matches: Sequence[int] = np.flatnonzero(
            (self.data.points.rows == edit["from"]).all(axis=1)
        ).tolist()
        if edit["index"] in matches:
            return int(edit["index"])
        return matches[-1] if matches else None

    def _edit_points(self, rows: Any, continues: bool = False) -> None:
        points = Points(rows)
        if points == self.data.points:
            return
        if not continues:  # a whole drag is undone at once
            self._remember(None)
        view = self.data.view.including(points.X)
        self.data = Data(
            points,
            view,
            names=self.data.names,
            scale=self.data.scale,
            automatic=self.data.automatic,
        )

    def _load(self, data: Data, settings: Settings | None = None) -> None:
        self._remember(settings and self.settings)
        self.data = data
        self._set(settings or self.settings)
        self._count_load()

    def _count_load(self) -> None:
        self.loads += 1
        self.opens_at = None, None

    def _remember(self, settings: Settings | None) -> None:
        self._undo.append((self.data, settings))
        self._redo.clear()

    def _restore(
        self,
        source: deque[tuple[Data, Settings | None]],
        other: deque[tuple[Data, Settings | None]],
    ) -> None:
        if source:
            data, settings = source.pop()
            other.append((self.data, settings and self.settings))
            self.data = data
            self._set(settings or self.settings)
            self.set_aside = [entry for entry in self.set_aside if entry[0] is not data]

    def _set(self, settings: Settings) -> None:
        self.settings = settings
        if math.isfinite(settings.C):
            self.soft_C = settings.C

    def _remedy(self, name: str) -> None:
        match name:
            case "example":
                self.load_preset(OPENING_PRESETS[self.task])
            case "soft_margin":
                self.configure(C=self.soft_C)
            case "smaller_C":
                self.configure(C=self.soft_C / 100)
            case "larger_C":
                self.configure(C=self.soft_C * 100)
            case "default_rule":
                self.configure(rule=Settings.rule)
            case "narrower_tube":
                self.configure(epsilon=float(f"{np.ptp(self.data.points.X[:, 1]) / 10:.1g}"))
            case "finer_tolerance":
                self.configure(tol=self.settings.tol / 1000)
            case "smaller_gamma":
                self.configure(gamma=float(f"{self.settings.gamma / 10:.12g}"))
            case "suit_the_data":
                self._load_model(self.scene.fully_suited())
                self.given = frozenset()
            case "use_rbf":  # with bumps about as wide as the points are spread
                self.data = replace(self.data, automatic=self.data.automatic | {"gamma"})
                self.given -= {"gamma"}
                self.configure(kernel="rbf")
