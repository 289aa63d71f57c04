"""One visitor's work: a workspace for each task, of which the Lab shows one."""

import secrets

from svmviz.data.presets import PRESETS
from svmviz.data.stored import Stored
from svmviz.errors import InputError
from svmviz.lessons.lesson import Lesson
from svmviz.settings import CLASSIFICATION, TASKS
from svmviz.workspace.editing import Workspace


class Desk:
    def __init__(self, preset: str | None = None) -> None:
        self.workspaces = {task: Workspace(task=task) for task in TASKS}
        self.task = CLASSIFICATION
        if preset:
            self.task = PRESETS[preset].model.task
            self.workspaces[self.task] = Workspace(preset)
        self.name = secrets.token_hex(8)  # by which the browser tells that this is a new desk
        self.trouble: InputError | None = None  # with the address that the visitor came by
        self.awaits_browser = False  # which alone has the points that the address stands for
        self.has_heard_browser = False

    @property
    def current(self) -> Workspace:
        return self.workspaces[self.task]

    def switch(self, task: str) -> None:
        self.task = task

    def open(self, stored: Stored) -> None:
        self.switch(stored.scene.settings.task)
        self.current.open(stored)

    def lend(self, lesson: Lesson) -> None:
        self.switch(lesson.task)
        self.current.lend(lesson.lab_scene.points, lesson.lab_scene.settings, lesson.name)

    def dismiss_trouble(self) -> None:
        self.trouble = None
