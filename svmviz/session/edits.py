"""What each edit does to the session. HANDLERS, at the end, is the one table that dispatches."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from svmviz.core.manual_pairs import BY_RULE, ManualPairs
from svmviz.course.contents import NAMES
from svmviz.errors import InputError
from svmviz.model.scene import FARTHEST, short
from svmviz.model.tasks import task_for
from svmviz.player import protocol
from svmviz.player.protocol import Edit, Place
from svmviz.session import (
    display_edits,
    display_form,
    driving,
    lecture_edits,
    pages,
    plane,
    point_edits,
)
from svmviz.session.dialog import PREFIX, open_dialog
from svmviz.session.examples import EXAMPLES, example
from svmviz.session.history import History
from svmviz.session.import_dialog import ImportDialog
from svmviz.session.lab_settings import LabForm
from svmviz.session.modes import Modes
from svmviz.session.remedies import REMEDIES
from svmviz.session.share_dialog import ShareDialog
from svmviz.session.state import AT_THE_RESULT, LAB, Session
from svmviz.session.visit import Visit
from svmviz.session.workspace import Workspace

ZOOM = 1.5


def apply(visit: Visit, edit: Edit) -> None:
    """Raises InputError, and changes nothing, if the edit is refused."""
    visit.session = HANDLERS[type(edit)](visit, edit)
    if isinstance(edit, protocol.HostEdit):
        visit.for_host.append(edit)


# The points


def _on_history(change: Callable[[History], History]) -> Callable[[Visit, Edit], Session]:
    return lambda visit, edit: plane.edited(visit.session, edit.task, change)


def _zoom_out(visit: Visit, edit: protocol.ZoomOut) -> Session:
    view = plane.shown_view(visit.session)
    return plane.with_view(visit.session, view.scaled(ZOOM) if view.size < FARTHEST else view)


# Controls and buttons


def _set(visit: Visit, edit: protocol.SetControl) -> Session:
    session, dialog = visit.session, open_dialog(visit)
    if edit.name.startswith(PREFIX):
        return dialog.after(edit) if dialog else session
    if edit.name.startswith(display_form.PREFIX):
        return display_form.DisplayForm(visit).after(edit)
    if not pages.is_lesson(session):
        return LabForm(visit).after(edit)
    state = pages.lesson_state(session)
    values = {**state.values, edit.name: edit.value}
    return pages.with_lesson_state(session, replace(state, values=values))


def _press(visit: Visit, edit: protocol.PressButton) -> Session:
    visit.presses.append(edit.name)
    return visit.session


def _remedy(visit: Visit, edit: protocol.Remedy) -> Session:
    session = visit.session
    if pages.is_lesson(session) and edit.name in ("fitting_set", "start_again"):
        return plane.with_sample(session)
    if edit.name == "undo":
        return plane.edited(session, edit.task, History.undone)
    if edit.name not in REMEDIES:
        raise InputError("bad_message", reason=short(edit.name))
    return session.changed(REMEDIES[edit.name](session.history(edit.task).present))


def _leave_borrowed(visit: Visit, edit: protocol.LeaveBorrowed) -> Session:
    session = visit.session.with_own_scene()
    return plane.with_view(session, None) if pages.is_lesson(session) else session


def _fractions(visit: Visit, edit: protocol.ShowFractions) -> Session:
    return visit.session.changed(visit.session.workspace.with_fractions(edit.on), continues=True)


def _on_problem(visit: Visit, edit: protocol.CheckAnswers | protocol.AnotherProblem) -> Session:
    from svmviz.session import problems  # the Lab starts without the bank

    return problems.after(visit.session, edit)


# Choosing pairs by hand


def _with_pairs(
    session: Session, change: Callable[[ManualPairs], ManualPairs], place: Place = AT_THE_RESULT
) -> Session:
    workspace: Workspace = session.workspace
    if task_for(workspace.on_show.settings).has_machines:
        raise InputError("no_machine")
    return session.changed(workspace.with_pairs(change(workspace.scene.manual_pairs))).going_to(
        place
    )


def _drive(visit: Visit, edit: protocol.StartDriving) -> Session:
    return _with_pairs(visit.session, lambda pairs: pairs.back_to(edit.after))


def _pick(visit: Visit, edit: protocol.PickForPair) -> Session:
    session = visit.session
    frames = Modes(visit).builder(visit.runs.solved(session.workspace.on_show))
    if frames is None:
        return session
    visit.half_pair, pair = driving.picked(visit.half_pair, edit, frames)
    if pair is None:
        return session
    return _with_pairs(session, lambda pairs: pairs.then(*pair), Place(step=pair[0] + 1))


def _drop_half_pair(visit: Visit, edit: protocol.DropHalfPair) -> Session:
    visit.half_pair = None
    return visit.session


def _hand_over(visit: Visit, edit: protocol.HandOverToRule) -> Session:
    return _with_pairs(visit.session, lambda pairs: replace(pairs, pause_at=None))


# Dialogs


def _share(visit: Visit, edit: protocol.OpenShare) -> Session:
    visit.dialog = ShareDialog(visit, edit)
    return visit.session


def _import(visit: Visit, edit: protocol.OpenImport) -> Session:
    dialog = ImportDialog(visit)
    dialog.importing.open(edit.source)
    dialog.follow()
    return visit.session


def _close_dialog(visit: Visit, edit: protocol.CloseDialog) -> Session:
    if dialog := open_dialog(visit):
        dialog.close()
    return visit.session


# Going elsewhere


def _open_part(visit: Visit, edit: protocol.OpenPart) -> Session:
    return (
        pages.at_part(visit.session, edit.name) if pages.is_lesson(visit.session) else visit.session
    )


def _open_page(visit: Visit, edit: protocol.OpenPage) -> Session:
    """The host then goes there."""
    session = visit.session
    if edit.page not in pages.PAGES:
        raise InputError("bad_message", reason=short(edit.page))
    if edit.page == LAB and "problem" in edit.query:
        from svmviz.session import problems

        return problems.in_the_lab(session, edit.query["problem"])
    name = edit.query.get("lesson") or edit.query.get("case", "")
    if edit.page == LAB and name in EXAMPLES:
        return session.borrowing(example(name), name)
    if session.page == LAB and edit.page in NAMES and "line" in edit.query:
        return replace(pages.asking_why(session, edit.page), page=LAB)
    return session


def _search(visit: Visit, edit: protocol.Search) -> Session:
    visit.searched = edit.words
    return visit.session


def _only_for_the_host(visit: Visit, edit: Edit) -> Session:
    return visit.session


HANDLERS: dict[type, Callable[[Visit, Any], Session]] = {
    protocol.AddPoint: point_edits.add,
    protocol.ChangePoint: point_edits.change,
    protocol.RemovePoint: point_edits.remove,
    protocol.Clear: _on_history(lambda history: history.then(history.present.cleared())),
    protocol.Undo: _on_history(History.undone),
    protocol.Redo: _on_history(History.redone),
    protocol.FitView: lambda visit, edit: plane.with_view(visit.session, None),
    protocol.ZoomOut: _zoom_out,
    protocol.SetControl: _set,
    protocol.PressButton: _press,
    protocol.Remedy: _remedy,
    protocol.LeaveBorrowed: _leave_borrowed,
    protocol.ShowFractions: _fractions,
    protocol.ChooseMode: display_edits.choose_mode,
    protocol.ShowLayer: display_edits.show_layer,
    protocol.TakeSettings: display_edits.take_settings,
    protocol.CloseMachine: lambda visit, edit: visit.session.with_machine(None),
    protocol.StartDriving: _drive,
    protocol.PickForPair: _pick,
    protocol.DropHalfPair: _drop_half_pair,
    protocol.HandOverToRule: _hand_over,
    protocol.ForgetPairs: lambda visit, edit: _with_pairs(visit.session, lambda pairs: BY_RULE),
    protocol.OpenPart: _open_part,
    protocol.CheckAnswers: _on_problem,
    protocol.AnotherProblem: _on_problem,
    protocol.OpenPage: _open_page,
    protocol.Search: _search,
    protocol.AddToLecture: lecture_edits.add,
    protocol.EditStop: lecture_edits.edit_stop,
    protocol.UseLecture: lecture_edits.use,
    protocol.RetitleLecture: lecture_edits.retitle,
    protocol.OpenLectureFile: lecture_edits.open_file,
    protocol.OpenShare: _share,
    protocol.OpenExport: _only_for_the_host,
    protocol.OpenImport: _import,
    protocol.CloseDialog: _close_dialog,
}
