// Written by `python -m tools.protocol_types`, from player/protocol.py.

export interface Place {
  step: number | null;
  phase: "bias" | "bounds" | "choose" | "clip" | "errors" | "peak" | null;
}

export interface OnShow {
  showing: "both" | "equations" | "figures";
  line: string | null;
  cameras: Array<[number, [[number, number, number], [number, number, number], [number, number, number]]]>;
  showsWorking: boolean;
  enlarged: string | null;
  isLogScale: boolean;
}

export interface NumberedEdit {
  seq: number;
  edit: Record<string, unknown>;
}

export interface Position {
  opening: number;
  place: Place;
}

export interface Restore {
  parts: Record<string, string>;
  isSameAddress: boolean;
}

export interface KeptLecture {
  id: string;
  text: string;
}

export interface ShownStop {
  id: string;
  index: number;
}

export interface Request {
  id?: string | null;
  visit?: string | null;
  edits?: Array<NumberedEdit>;
  restore?: Restore | null;
  position?: Position | null;
  theme?: "dark" | "light" | null;
  frames?: Array<number>;
  showing?: Array<number>;
  showsSummary?: boolean;
  keptLecture?: KeptLecture | null;
  lecture?: string | null;
  stop?: ShownStop | null;
  lectureVersion?: number;
  assets?: string | null;
  rev?: string | null;
  settings?: string | null;
  parts?: Array<string>;
}

export interface Control {
  kind: "button" | "choice" | "error" | "line" | "link" | "list" | "note" | "number" | "slider" | "table" | "text" | "toggle" | "upload" | "words";
  name: string;
  label: string;
  value: boolean | number | string | Array<number> | null;
  options: Array<[string, string]>;
  stops: Array<number>;
  texts: Array<string>;
  rows: Array<Array<string>>;
  step: number;
  typedLabel: string | null;
  help: string | null;
  row: string | null;
  disabled: boolean;
  isMain: boolean;
}

export interface SettingsPanel {
  stamp: string;
  controls: Array<Control>;
  label: string;
  helpLabel: string;
  colours: Record<string, Record<string, string>>;
}

export interface MapCell {
  settings: Record<string, number>;
  words: string;
  title: string;
  shade: number;
  isBest: boolean;
  isCurrent: boolean;
}

export interface ErrorMap {
  across: string;
  columns: Array<string>;
  rows: Array<string>;
  cells: Array<Array<MapCell>>;
  note: string;
}

export interface ModePanel {
  controls: Array<Control>;
  errorMap: ErrorMap | null;
  hasMore: boolean;
}

export interface Invitation {
  words: string;
  link: [string, string] | null;
  frames: [number, number] | null;
  elsewhere: string;
  forgets: boolean;
  isWaiting: boolean;
}

export interface Problem {
  code: string;
  kind: string;
  title: string;
  sheet: string;
  answers: Record<string, string>;
  verdicts: Record<string, [string, string]>;
  feedback: string;
  solution: string;
  nextHelp: [number, string] | null;
  isSolved: boolean;
  wasHelped: boolean;
  lab: string | null;
  choices: Array<[string, string]>;
  choice: string;
}

export interface Download {
  id: string;
  name: string;
  text: string;
  figure: Record<string, unknown> | null;
}

export interface Dialog {
  title: string;
  controls: Array<Control>;
  closeLabel: string;
  colours: Record<string, Record<string, string>>;
  download: Download | null;
}

export interface LectureNews {
  heard: string | null;
  version: number;
  text: string | null;
}

export interface StopOutline {
  title: string;
  note: string;
  onShow: OnShow;
  part: string | null;
  lines: Array<string>;
  places: Array<Place>;
  plays: boolean;
}

export interface LecturesPage {
  html: string;
  colours: Record<string, Record<string, string>>;
  stops: Array<StopOutline> | null;
}

export interface Saved {
  visit: string;
  hasRestored: boolean;
  needsRestore: boolean;
  language: string;
  query: Record<string, string> | null;
  parts: Record<string, string | null>;
  lecture: LectureNews;
}

export interface Reply {
  id: string | null;
  ack: number;
  refusals: Array<string>;
  confirmation: string | null;
  download: Download | null;
  dialog: Dialog | null;
  saved: Saved | null;
  isPrerendered: boolean;
  rev: string;
  assets: Record<string, unknown> | null;
  staticData: Record<string, unknown> | null;
  settings: SettingsPanel | null;
  mode: ModePanel | null;
  frames: Record<string, Record<string, unknown>>;
  templates: Record<string, string>;
  busy: unknown;
  canUndo: boolean;
  canRedo: boolean;
  opening: number;
  place: Place;
  invitation: Invitation | null;
  drive: Record<string, unknown> | null;
  found: string | null;
  lectures: LecturesPage | null;
  stop: string | null;
}

export interface AddPoint {
  kind: "add";
  to: [number, number, number];
  typed?: boolean;
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface ChangePoint {
  kind: "change";
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
  from: [number, number, number];
  index: number;
  to: [number, number, number];
  continues?: boolean;
  typed?: boolean;
}

export interface RemovePoint {
  kind: "remove";
  from: [number, number, number];
  index: number;
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface Clear {
  kind: "clear";
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface Undo {
  kind: "undo";
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface Redo {
  kind: "redo";
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface FitView {
  kind: "fit";
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface ZoomOut {
  kind: "zoom_out";
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface SetControl {
  kind: "set";
  name: string;
  value: boolean | number | string | Array<number>;
  continues?: boolean;
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface PressButton {
  kind: "press";
  name: string;
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface Remedy {
  kind: "remedy";
  name: string;
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface LeaveBorrowed {
  kind: "take_back";
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface ShowFractions {
  kind: "fractions";
  on: boolean;
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface OpenPart {
  kind: "part";
  name: string;
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface Search {
  kind: "search";
  words: string;
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface CheckAnswers {
  kind: "answers";
  code: string;
  answers: Record<string, string>;
  help?: number;
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface AnotherProblem {
  kind: "another_problem";
  code: string;
  choice?: string;
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface ChooseMode {
  kind: "mode";
  mode: "compare" | "evaluate" | "predict" | "sweep" | "train" | "tune";
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface ShowLayer {
  kind: "layer";
  layer: "band" | "numbers" | "regions" | "rings" | "slack";
  on: boolean;
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface TakeSettings {
  kind: "take";
  settings: Record<string, number | string>;
  opens?: boolean;
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface CloseMachine {
  kind: "close_machine";
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface StartDriving {
  kind: "drive";
  after: number;
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface PickForPair {
  kind: "pick";
  after: number;
  point?: number | null;
  variable?: number | null;
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface DropHalfPair {
  kind: "unpick";
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface HandOverToRule {
  kind: "hand_over";
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface ForgetPairs {
  kind: "forget_pairs";
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface AddToLecture {
  kind: "add_stop";
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
  place?: Place;
  onShow: OnShow;
}

export interface EditStop {
  kind: "stop";
  action: "earlier" | "edit" | "later" | "remove";
  index: number;
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface UseLecture {
  kind: "lecture";
  action: "copy" | "new" | "save" | "undo";
  name: string;
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface RetitleLecture {
  kind: "lecture_title";
  title: string;
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface OpenLectureFile {
  kind: "lecture_file";
  data: string;
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface OpenShare {
  kind: "share";
  page: string;
  place: Place;
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface OpenImport {
  kind: "import";
  source: "columns" | "paste";
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface CloseDialog {
  kind: "close_dialog";
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface OpenPage {
  kind: "open";
  page: string;
  query: Record<string, string>;
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
}

export interface OpenExport {
  kind: "export";
  task?: "classification" | "one-class" | "regression" | "several-classes" | null;
  place?: Place;
  theme: "dark" | "light";
  onShow?: OnShow;
  lecture?: string | null;
}

export type Edit = AddPoint | ChangePoint | RemovePoint | Clear | Undo | Redo | FitView | ZoomOut | SetControl | PressButton | Remedy | LeaveBorrowed | ShowFractions | OpenPart | Search | CheckAnswers | AnotherProblem | ChooseMode | ShowLayer | TakeSettings | CloseMachine | StartDriving | PickForPair | DropHalfPair | HandOverToRule | ForgetPairs | AddToLecture | EditStop | UseLecture | RetitleLecture | OpenLectureFile | OpenShare | OpenImport | CloseDialog | OpenPage | OpenExport;

export type Value = boolean | number | string | Array<number>;
