"""One visitor's work: a workspace for each task, of which the Lab shows one."""

import secrets

from svmviz.content import DEFAULT_LANGUAGE
from svmviz.errors import InputError
from svmviz.io.scene_file import SavedScene
from svmviz.model.presets import PRESETS
from svmviz.model.scene import Scene
from svmviz.model.settings import CLASSIFICATION, TASKS
from svmviz.session.editing import Workspace
from svmviz.session.errands import errand


class Desk:
    def __init__(self, preset: str | None = None) -> None:
        self.workspaces = {task: Workspace(task=task) for task in TASKS}
        self.task = CLASSIFICATION
        if preset:
            self.task = PRESETS[preset].model.task
            self.workspaces[self.task] = Workspace(preset)
        self.language = self.usual_language = DEFAULT_LANGUAGE  # the second is the browser's
        self.name = secrets.token_hex(8)  # by which the browser tells that this is a new desk
        self.trouble: InputError | None = None  # with the address that the visitor came by
        self.awaits_browser = False  # which alone has the points that the address stands for
        self.has_heard_browser = False

    @property
    def current(self) -> Workspace:
        return self.workspaces[self.task]

    def switch(self, task: str) -> None:
        self.task = task

    def speak(self, language: str) -> None:
        self.language = language

    def open(self, stored: SavedScene) -> None:
        self.switch(stored.scene.settings.task)
        self.current.open(stored)

    def send_on(self, name: str) -> None:
        """An errand, that is. The user's own points are set aside."""
        self.lend(errand(name).scene, name)

    def lend(self, scene: Scene, errand: str | None = None) -> None:
        self.switch(scene.settings.task)
        self.current.lend(scene.points, scene.settings, errand, scene.manual_pairs)
        self.current.in_fractions = scene.in_fractions

    def dismiss_trouble(self) -> None:
        self.trouble = None
