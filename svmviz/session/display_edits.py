"""What the Lab's tabs, its layers and the pictures that can be clicked do to the session."""

from svmviz.model.settings import check_choice
from svmviz.model.variants import COMPARABLE, as_setting
from svmviz.player import protocol
from svmviz.player.protocol import Place
from svmviz.session.state import AT_THE_RESULT, Session
from svmviz.session.visit import Visit

_ON_THE_SCENES_RUN = {"train", "predict", "tune"}


def choose_mode(visit: Visit, edit: protocol.ChooseMode) -> Session:
    """The step stays if the timeline does."""
    modes = {visit.session.display.mode, edit.mode}
    session = visit.session.with_display(mode=edit.mode)
    if len(modes) == 1:
        return session
    visit.runs.keep_only("scene", "map")
    visit.half_pair = None
    if modes <= _ON_THE_SCENES_RUN:
        return session
    return session.going_to(Place(step=0) if edit.mode == "sweep" else AT_THE_RESULT)


def show_layer(visit: Visit, edit: protocol.ShowLayer) -> Session:
    shown, hidden = set(visit.session.display.shown), set(visit.session.display.hidden)
    (shown if edit.on else hidden).add(edit.layer)
    (hidden if edit.on else shown).discard(edit.layer)
    return visit.session.with_display(shown=tuple(sorted(shown)), hidden=tuple(sorted(hidden)))


def take_settings(visit: Visit, edit: protocol.TakeSettings) -> Session:
    for name in edit.settings:
        check_choice("setting", name, COMPARABLE)
    settings = {name: as_setting(name, value) for name, value in edit.settings.items()}
    session = visit.session.changed(visit.session.workspace.with_settings(**settings))
    return (session.with_display(mode="train") if edit.opens else session).going_to(AT_THE_RESULT)
