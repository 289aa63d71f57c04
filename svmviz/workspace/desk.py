"""One visitor's work: a workspace for each task, of which the Lab shows one."""

from svmviz.data.presets import PRESETS
from svmviz.settings import CLASSIFICATION, TASKS
from svmviz.workspace.editing import Workspace


class Desk:
    def __init__(self, preset: str | None = None) -> None:
        self.workspaces = {task: Workspace(task=task) for task in TASKS}
        self.task = CLASSIFICATION
        if preset:
            self.task = PRESETS[preset].model.task
            self.workspaces[self.task] = Workspace(preset)

    @property
    def current(self) -> Workspace:
        return self.workspaces[self.task]

    def switch(self, task: str) -> None:
        self.task = task
