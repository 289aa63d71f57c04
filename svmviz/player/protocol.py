"""The messages between the player and Python. docs/architecture.md tells how they are used.

The player's own types are generated from these, with the fields in camelCase.
"""

from typing import Annotated, Any, Literal

import msgspec

from svmviz.errors import InputError
from svmviz.io.lecture import Showing, Value, Vector
from svmviz.io.scene_file import Phase
from svmviz.model.display import Layer, Mode
from svmviz.model.scene import short

Json = dict[str, Any]
Row = tuple[float, float, float]  # x₁, x₂ and the label; or x, y and 1
Count = Annotated[int, msgspec.Meta(ge=0, le=10**9)]
TaskName = Literal["classification", "regression", "several-classes", "one-class"]


class Message(msgspec.Struct, frozen=True, kw_only=True, rename="camel"):
    pass


class Place(Message, kw_only=True, frozen=True):
    """Where the Lab is in its run."""

    step: Count | None = None  # None: at the result
    phase: Phase | None = None  # None: the whole step


class OnShow(Message, kw_only=True, frozen=True):
    """What only the player knows of the screen."""

    showing: Showing = "both"
    line: str | None = None  # of a lesson: the last that is unfolded
    cameras: list[tuple[Count, tuple[Vector, Vector, Vector]]] = []  # each with its figure
    shows_working: bool = False
    enlarged: str | None = None
    is_log_scale: bool = False


# Edits: everything that a visitor can do.


class _Edit(Message, tag_field="kind", kw_only=True, forbid_unknown_fields=True, frozen=True):
    task: TaskName | None = None  # that was on show, which may since have been switched


class AddPoint(_Edit, tag="add", frozen=True):
    to: Row
    typed: bool = False  # in the table, so that it may be out of sight


class ChangePoint(_Edit, tag="change", kw_only=True, frozen=True):
    origin: Row = msgspec.field(name="from")  # an undo on its way may have renumbered the points
    index: int
    to: Row
    continues: bool = False  # a drag, all of which is undone at once
    typed: bool = False


class RemovePoint(_Edit, tag="remove", frozen=True):
    origin: Row = msgspec.field(name="from")
    index: int


class Clear(_Edit, tag="clear", frozen=True):
    pass


class Undo(_Edit, tag="undo", frozen=True):
    pass


class Redo(_Edit, tag="redo", frozen=True):
    pass


class FitView(_Edit, tag="fit", frozen=True):
    pass


class ZoomOut(_Edit, tag="zoom_out", frozen=True):
    pass


class SetControl(_Edit, tag="set", frozen=True):
    """One of the Lab's settings, of a lesson's controls and handles, or of a dialog's controls."""

    name: str
    value: Value
    continues: bool = False


class PressButton(_Edit, tag="press", frozen=True):
    name: str


class Remedy(_Edit, tag="remedy", frozen=True):
    """One of the buttons of a notice."""

    name: str


class LeaveBorrowed(_Edit, tag="take_back", frozen=True):
    pass


class ShowFractions(_Edit, tag="fractions", frozen=True):
    on: bool


class ChooseMode(_Edit, tag="mode", frozen=True):
    mode: Mode


class ShowLayer(_Edit, tag="layer", frozen=True):
    layer: Layer
    on: bool


class TakeSettings(_Edit, tag="take", frozen=True):
    """Those of a cell of the map, of a plane that is compared, or of a place in a sweep."""

    settings: dict[str, float | str]
    opens: bool = False  # in Train


class CloseMachine(_Edit, tag="close_machine", frozen=True):
    """Back to all the classes."""


class StartDriving(_Edit, tag="drive", frozen=True):
    after: Count  # steps


class PickForPair(_Edit, tag="pick", frozen=True):
    after: Count
    point: Count | None = None  # one of these two
    variable: Count | None = None


class DropHalfPair(_Edit, tag="unpick", frozen=True):
    pass


class HandOverToRule(_Edit, tag="hand_over", frozen=True):
    pass


class ForgetPairs(_Edit, tag="forget_pairs", frozen=True):
    pass


class OpenPart(_Edit, tag="part", frozen=True):
    name: str


class CheckAnswers(_Edit, tag="answers", frozen=True):
    code: str  # of the problem that they are for
    answers: dict[str, Annotated[str, msgspec.Meta(max_length=200)]]  # by the blank's name
    help: Count = 0  # the stage that is asked for


class AnotherProblem(_Edit, tag="another_problem", frozen=True):
    code: str  # of the one on show
    choice: str = ""


class OpenPage(_Edit, tag="open", frozen=True):
    page: str
    query: dict[str, str]


class Search(_Edit, tag="search", frozen=True):
    words: str


class OpenShare(_Edit, tag="share", frozen=True):
    page: str  # the Lab's address, as the browser has it
    place: Place


class OpenExport(_Edit, tag="export", kw_only=True, frozen=True):
    """Of the Lab, of a lesson, or on the page of lectures, of the lecture with this name."""

    place: Place = Place()
    theme: Literal["light", "dark"]
    on_show: OnShow = OnShow()
    lecture: str | None = None


class AddToLecture(_Edit, tag="add_stop", kw_only=True, frozen=True):
    place: Place = Place()
    on_show: OnShow


class EditStop(_Edit, tag="stop", frozen=True):
    action: Literal["edit", "earlier", "later", "remove"]
    index: Count


class UseLecture(_Edit, tag="lecture", frozen=True):
    action: Literal["save", "copy", "new", "undo"]
    name: str


class RetitleLecture(_Edit, tag="lecture_title", frozen=True):
    title: str


class OpenLectureFile(_Edit, tag="lecture_file", frozen=True):
    data: bytes


class OpenImport(_Edit, tag="import", frozen=True):
    source: Literal["paste", "columns"]


class CloseDialog(_Edit, tag="close_dialog", frozen=True):
    pass


HostEdit = OpenPage | OpenExport  # which the host has a part in
Edit = (
    AddPoint | ChangePoint | RemovePoint | Clear | Undo | Redo | FitView | ZoomOut
    | SetControl | PressButton | Remedy | LeaveBorrowed | ShowFractions | OpenPart | Search
    | CheckAnswers | AnotherProblem
    | ChooseMode | ShowLayer | TakeSettings | CloseMachine
    | StartDriving | PickForPair | DropHalfPair | HandOverToRule | ForgetPairs
    | AddToLecture | EditStop | UseLecture | RetitleLecture | OpenLectureFile
    | OpenShare | OpenImport | CloseDialog | HostEdit
)  # fmt: skip


# Requests


class NumberedEdit(Message, kw_only=True, frozen=True):
    seq: int
    edit: Json  # read on its own, so that a bad edit cannot hold up the others


class Position(Message, kw_only=True, frozen=True):
    opening: int  # as in the reply, so that a step of one scene is not taken for another's
    place: Place


class Restore(Message, kw_only=True, frozen=True):
    """The tab's snapshot, for a server that does not know this visitor."""

    parts: dict[str, str]
    is_same_address: bool  # after a reload or a restart. Otherwise the address is a new link


class KeptLecture(Message, kw_only=True, frozen=True):
    """The visitor's lecture as their browser has it. Another tab may have changed it."""

    id: str  # Python takes each once
    text: str


class ShownStop(Message, kw_only=True, frozen=True):
    id: str  # a new one shows the stop as it was saved
    index: Count


class Request(Message, kw_only=True, frozen=True):
    id: str | None = None  # echoed in the reply
    visit: str | None = None  # that the edits are meant for
    edits: list[NumberedEdit] = []  # all that have not been acknowledged
    restore: Restore | None = None
    position: Position | None = None
    theme: Literal["light", "dark"] | None = None
    frames: list[int] = []  # most urgent first
    showing: list[int] = []  # the frames to send in their place if the scene has changed
    shows_summary: bool = False  # and so has no need of the working just yet
    kept_lecture: KeptLecture | None = None
    lecture: str | None = None  # the name of the one that is being presented
    stop: ShownStop | None = None  # of that lecture, which the rest of the request is about
    # What the player already has.
    lecture_version: int = 0
    assets: str | None = None
    rev: str | None = None
    settings: str | None = None
    parts: list[str] = []


# Replies


class Control(Message, kw_only=True, frozen=True):
    """A slider, a list or the like. Only `label` and `help` are HTML."""

    kind: Literal[
        "slider", "choice", "list", "toggle", "number", "button", "note", "error",
        "words", "line", "text", "link", "table", "upload",  # only in a dialog
    ]  # fmt: skip
    name: str
    label: str
    value: Value | None = None
    options: list[tuple[str, str]] = []  # each one's value and its words
    stops: list[float] = []  # of a slider, so that the player needs no notion of a scale
    texts: list[str] = []  # for each stop; a text's example; or what copying a link may come to
    rows: list[list[str]] = []  # of a table, with its headings first
    step: float = 1  # of a number's arrows
    typed_label: str | None = None  # a slider with one has a box for typing any value
    help: str | None = None
    row: str | None = None  # neighbours with the same row stand side by side
    disabled: bool = False
    is_main: bool = False  # the button that stands out


class SettingsPanel(Message, kw_only=True, frozen=True):
    stamp: str
    controls: list[Control]
    label: str
    help_label: str
    colours: dict[str, dict[str, str]]  # for each theme


class MapCell(Message, kw_only=True, frozen=True):
    settings: dict[str, float]
    words: str  # empty until it is known
    title: str
    shade: float  # from 0, for the lowest error, to 1
    is_best: bool
    is_current: bool


class ErrorMap(Message, kw_only=True, frozen=True):
    across: str  # the symbol of the columns' setting
    columns: list[str]
    rows: list[str]
    cells: list[list[MapCell]]
    note: str  # HTML


class ModePanel(Message, kw_only=True, frozen=True):
    """What the mode on show has besides its frames."""

    controls: list[Control]
    error_map: ErrorMap | None = None
    has_more: bool = False  # that is still being worked out. The player then asks again


class Invitation(Message, kw_only=True, frozen=True):
    """A note on what to look at in this scene. Its texts are HTML."""

    words: str
    link: tuple[str, str] | None = None  # its address and its words
    frames: tuple[int, int] | None = None  # the first and last that it is true of. None: the ends
    elsewhere: str = ""  # what it says at the other frames
    forgets: bool = False  # whether it offers to forget the user's pairs
    is_waiting: bool = False


class Problem(Message, kw_only=True, frozen=True):
    """On a lesson's Check. Only `sheet`, `feedback` and `solution` are HTML."""

    code: str
    kind: str
    title: str
    sheet: str  # the statement and the blanks
    answers: dict[str, str]  # as they were last checked
    verdicts: dict[str, tuple[str, str]]  # on those, each with its words
    feedback: str
    solution: str
    next_help: tuple[int, str] | None  # its stage, and the button's words
    is_solved: bool
    was_helped: bool
    lab: str | None  # the address that opens it there
    choices: list[tuple[str, str]]  # of what the next is about, each with its words
    choice: str


class Download(Message, kw_only=True, frozen=True):
    id: str  # the player saves each once
    name: str
    text: str = ""
    figure: Json | None = None  # in place of a text, for Plotly to draw as the name's ending says


class Dialog(Message, kw_only=True, frozen=True):
    title: str
    controls: list[Control]
    close_label: str
    colours: dict[str, dict[str, str]]
    download: Download | None


class LectureNews(Message, kw_only=True, frozen=True):
    heard: str | None  # the id of the last that was taken from the browser
    version: int  # counts the changes that were made here
    text: str | None  # None if the browser has this version


class StopOutline(Message, kw_only=True, frozen=True):
    """It has a line or a place for its arrival, and one for each click."""

    title: str  # plain text, like the note
    note: str
    on_show: OnShow
    part: str | None = None  # of a lesson. None: it is in the Lab
    lines: list[str] = []
    places: list[Place] = []
    plays: bool = False  # from the first place to the second


class LecturesPage(Message, kw_only=True, frozen=True):
    html: str  # the lists, or with `stops` the presenter's bar
    colours: dict[str, dict[str, str]]
    stops: list[StopOutline] | None = None  # None if nothing can be presented


class Saved(Message, kw_only=True, frozen=True):
    """What the tab keeps: its address, and the snapshot of the session."""

    visit: str
    has_restored: bool
    needs_restore: bool  # the address names points that only the tab can have
    language: str
    query: dict[str, str] | None  # None leaves a faulty address for the visitor to see
    parts: dict[str, str | None]  # None for those that the tab has
    lecture: LectureNews


class Reply(Message, kw_only=True, frozen=True):
    id: str | None = None
    ack: int = 0  # the last edit applied
    refusals: list[str] = []  # why those that were not applied were refused
    confirmation: str | None = None  # of an edit whose effect is not on this page
    download: Download | None = None
    dialog: Dialog | None = None
    saved: Saved | None = None
    is_prerendered: bool = False  # by the static site's build, to show until Python starts
    rev: str = ""  # names what is on show. A new one clears the player's frames
    assets: Json | None = None  # the HTML, the empty figures and the colours
    static_data: Json | None = None  # what is the same in every frame
    settings: SettingsPanel | None = None
    mode: ModePanel | None = None
    frames: dict[str, Json] = {}
    templates: dict[str, str] = {}  # the HTML that the frames' lines fill
    busy: Any = None  # a line on the solver's progress. The player then asks again
    can_undo: bool = False
    can_redo: bool = False
    opening: int = 0  # changes when the Lab should go to `place`
    place: Place = Place()
    invitation: Invitation | None = None
    drive: Json | None = None
    found: str | None = None  # the HTML of the search's results
    lectures: LecturesPage | None = None
    stop: str | None = None  # the id in the request


def read_request(content: object) -> Request:
    try:
        return msgspec.convert(content, Request)
    except msgspec.ValidationError as error:
        raise InputError("bad_message", reason=short(str(error))) from None


def read_edit(content: Json) -> Edit:
    try:
        edit: Edit = msgspec.convert(content, Edit)
    except msgspec.ValidationError as error:
        raise InputError("bad_message", reason=short(str(error))) from None
    return edit


def packed(content: object) -> bytes:
    """As JSON, with NumPy's arrays as lists and NaN as null."""
    return msgspec.json.encode(content, enc_hook=lambda value: value.tolist())
