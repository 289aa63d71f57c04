"""The lessons and the lectures on the site, where Export can only say how to get slides."""

from svmviz.player.protocol import Edit, OpenExport
from svmviz.session.downloads_dialog import SlidesElsewhereDialog
from svmviz.session.endpoint import Endpoint
from svmviz.session.lectures_endpoint import LecturesEndpoint
from svmviz.session.lesson_endpoint import LessonEndpoint
from svmviz.session.visit import Visit


class _WithoutSlides(Endpoint):
    def apply(self, visit: Visit, edit: Edit) -> None:
        if isinstance(edit, OpenExport):
            visit.dialog = SlidesElsewhereDialog(visit)
        else:
            super().apply(visit, edit)


class SiteLessonEndpoint(_WithoutSlides, LessonEndpoint):
    pass


class SiteLecturesEndpoint(_WithoutSlides, LecturesEndpoint):
    pass
