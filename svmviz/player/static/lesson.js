/** A lesson's page: figures and controls beside a derivation. It edits points as the Lab does. */

import { destinationOf } from "./address.js";
import { Controls } from "./controls.js";
import { Handles } from "./handles.js";
import { named, showLines } from "./markup.js";
import { needLecture } from "./own-lecture.js";
import { keepLeastHeight, placePictures } from "./pictures.js";
import { remember } from "./preferences.js";
import { ProblemForm } from "./problem.js";
import { Reader } from "./reader.js";
import { fitScreen, LESSON, toggleFullScreen } from "./screen.js";
import { showing, wireShowing } from "./showing.js";
import { Surface } from "./surface.js";

export default class LessonPage extends Surface {
  build() {
    const { root, refs, panels } = this;
    root.classList.add("sv-lesson-player");
    if (!this.stop) remember("knowsCourse", true);
    const { link } = this;
    const press = (name) => {
      link.edit({ kind: "press", name });
      this.redraw();
    };
    this.controls = new Controls(refs.controls, link, { press, done: () => root.focus({ preventScroll: true }) });
    this.handles = Object.fromEntries(Object.entries(panels).map(([name, panel]) => [name, new Handles(panel, link)]));
    this.reader = new Reader(root, this.address, (name) => {
      link.edit({ kind: "part", name });
      this.redraw();
    }, Boolean(this.stop));
    if (this.stop) this.reader.lineAskedFor = this.stop.lines[this.click];
    this.problem = new ProblemForm(refs, link, { isStop: Boolean(this.stop), linked: this.address.arrival.problem, changed: () => this.redraw() });
    this.figures = Object.values(named(root, "figure"));
    this.shown = null;
    this.keyed = { transport: this.stepper(), fullScreen: () => toggleFullScreen(root) };
    wireShowing(refs.screen);
    refs.export.onclick = () => link.edit({ kind: "export", theme: this.theme, onShow: this.onShow });
    refs.addStop.onclick = () => {
      needLecture();
      link.edit({ kind: "add_stop", onShow: this.onShow });
    };
    if (!this.stop) this.keyed.addStop = () => refs.addStop.click();
    refs.startAgain.onclick = () => this.remedy("start_again");
    refs.borrow.onclick = () => this.remedy("fitting_set");
  }

  /** @returns {import("./protocol.js").OnShow} */
  get onShow() {
    const cameras = this.figures.flatMap((_, index) => {
      // The layout's own copy of the camera can lag behind the one on show.
      const camera = this.stage.figures[index]?.layout.scene && this.panels[index].element._fullLayout?.scene?._scene?.getCamera();
      return camera ? [[index, [camera.eye, camera.center, camera.up].map(({ x, y, z }) => [x, y, z])]] : [];
    });
    return { showing: showing(), line: this.reader.lastLine, cameras };
  }

  /**
   * @param {import("./protocol.js").StopOutline} stop
   * @param {number} click
   */
  takeStop(stop, click) {
    Object.assign(this, { stop, click });
    this.address.close();
  }

  /** @param {number} click */
  showClick(click) {
    this.click = click;
    if (this.shown && this.shown.part !== this.stop.part) return false;
    if (this.shown) this.reader.unfoldTo(this.stop.lines[click]);
    else if (this.reader) this.reader.lineAskedFor = this.stop.lines[click];
    return true;
  }

  get isDrawn() {
    return Boolean(this.shown && this.Plotly.react && !this.animationFrame);
  }

  /** What the keys and a clicker drive. With only the figures on show there are no lines to unfold, so they turn parts. */
  stepper() {
    const { reader } = this;
    const nudge = (direction) => {
      if (showing() !== "figures") reader.nudge(direction);
      else if (reader.neighbour(direction)) reader.openPart(reader.neighbour(direction));
    };
    return { nudge, knows: (move) => reader.knows(move), go: (move) => nudge(move === "forward" ? 1 : -1), toggle: () => nudge(1) };
  }

  /** @param {HTMLAnchorElement} anchor @param {MouseEvent} event */
  follow(anchor, event) {
    const { page, query } = destinationOf(anchor);
    if (page !== this.stage.lesson) return super.follow(anchor, event);
    event.preventDefault();
    this.reader.visit(query.part, query.line);
  }

  holdings() {
    return { ...super.holdings(), theme: this.theme };
  }

  accept() {
    for (const [index, vectors] of this.stage.part === this.stop?.part ? this.stop.onShow.cameras : []) {
      const [eye, center, up] = vectors.map(([x, y, z]) => ({ x, y, z }));
      const scene = this.stage.figures[index]?.layout.scene;
      if (scene) scene.camera = { ...scene.camera, eye, center, up };
    }
    // Python draws a lesson's figures, so it has to know the theme.
    if (this.stage.theme !== this.theme && !this.link.isWaiting) this.link.request([]);
  }

  /** @param {boolean} measure whether sizes may have changed */
  draw(measure) {
    const { root, refs, panels, stage } = this;
    const isNew = stage !== this.shown;
    this.holdPlane(this.editor.gestures.size > 0);
    if (isNew) this.arrange(stage);
    this.problem.show(stage.problem ?? null, stage.lesson, root.hasAttribute("data-live"));
    this.controls.show(stage.controls);
    this.showNotice(stage.notice);
    if (measure || isNew) {
      this.fit();
      if (measure || this.hasTurned) this.showTab();
      for (const panel of Object.values(panels)) panel.measure();
    }

    if (stage.plane) this.drawPlane(this.planeFigure, stage, stage.traces);
    this.handles.plane.show(stage.plane?.handles ?? []);
    this.figures.forEach((element, index) => {
      const picture = stage.figures[index];
      if (picture) panels[index].draw(picture, {}, {});
      const { figure, element: plot, margin } = panels[index];
      if (picture && figure && keepLeastHeight(plot, picture, margin)) this.redraw({ measure: true });
      this.handles[index].show(picture?.handles ?? []);
    });
    this.tooltip.show(this.editor.rows);

    Object.assign(root.dataset, { part: stage.part, points: stage.points.length, status: stage.status, rev: this.rev });
    root.ariaBusy = String(!this.link.isSettled || Boolean(this.busy) || stage.theme !== this.theme);
  }

  fit() {
    const { root, refs, address } = this;
    fitScreen(root, refs.screen, address.presenting, LESSON);
    placePictures(refs.pictures, this.pictures, showing() === "figures" && !root.matches(".sv-narrow"));
    this.fitReadout();
    // An audience cannot scroll, so large type gives way to the figures, as far as the usual size.
    const lacking = address.presenting ? refs.bench.scrollHeight - refs.bench.clientHeight : 0;
    if (lacking > 0) fitScreen(root, refs.screen, true, LESSON, Math.min(refs.screen.offsetHeight + lacking + 1, root.clientHeight));
  }

  /** It grows to hold its words, and keeps that height through the part. A figure must not shift under a drag. */
  fitReadout() {
    const { readout } = this.refs;
    if (this.editor.gestures.size > 0 || Object.values(this.handles).some(({ held }) => held)) return;
    if (readout.scrollHeight > readout.clientHeight) readout.style.minHeight = `${readout.scrollHeight + 4}px`;
  }

  /** Where the tabs are in one row that scrolls, the open one is brought to its middle. */
  showTab() {
    const { parts } = this.refs;
    const tab = parts.querySelector('[aria-pressed="true"]');
    if (tab) parts.scrollLeft = tab.offsetLeft - (parts.clientWidth - tab.offsetWidth) / 2;
  }

  /**
   * A drag can make the points unsuitable, which takes the other figures away. The plane must
   * keep its size until the drag ends, or the point would jump out from under the pointer.
   * @param {boolean} isDragging
   */
  holdPlane(isDragging) {
    const plane = this.refs.surface.parentElement;
    if (isDragging === Boolean(plane.style.flex)) return;
    plane.style.flex = isDragging ? `0 0 ${plane.offsetHeight}px` : "";
  }

  /** Everything that changes only when Python has answered. */
  arrange(stage) {
    const { root, refs, panels } = this;
    const isNewPart = stage.part !== this.shown?.part;
    // Where the page itself scrolls, a new part is read from its top.
    if (isNewPart && this.shown && root.getBoundingClientRect().top < 0) root.scrollIntoView();
    if (isNewPart) refs.bench.scrollTop = 0;
    if (isNewPart) refs.readout.style.minHeight = "";
    this.hasTurned = isNewPart;
    this.shown = stage;
    refs.screen.classList.toggle("sv-has-problem", Boolean(stage.problem));
    this.reader.show(stage);
    showLines(refs.readout, stage.readout);
    refs.asked.hidden = !stage.asked;
    if (stage.asked) {
      showLines(refs.askedHeading, [stage.asked.heading]);
      showLines(refs.askedWorking, stage.asked.working);
      showLines(refs.askedBack, [stage.asked.back]);
      refs.askedBack.setAttribute("href", stage.asked.address);
    }
    for (const [whose, note] of Object.entries(named(root, "whose"))) note.hidden = !stage.offers.includes(whose);

    if (isNewPart) {
      this.figures.forEach((element, index) => panels[index].destroy());
      stage.figures.forEach((picture, index) => keepLeastHeight(panels[index].element, picture, picture.layout.margin));
    }
    this.figures.forEach((element, index) => {
      element.hidden = !stage.figures[index];
      showLines(element.firstElementChild, stage.figures[index]?.caption ?? []);
    });

    const editor = root.querySelector(".sv-editor");
    editor.hidden = !stage.plane;
    if (stage.plane) this.arrangePlane(stage);
    else if (!refs.table.hidden) this.table.toggle(false);

    const pictures = stage.figures.map((picture, index) => ({ ...picture, element: this.figures[index] }));
    this.pictures = stage.plane ? [{ ...stage.plane, element: editor }, ...pictures] : pictures;
  }

  arrangePlane({ plane, traces, theme }) {
    const { data, layout } = this.kit.themes[theme].figures.plane;
    const extras = plane.data.map((trace) => ({ ...trace, name: "" }));
    const place = data.findIndex(({ mode }) => mode === "markers"); // over the model's lines, under its points
    this.planeFigure = { data: data.toSpliced(place, 0, ...extras), layout };
    showLines(this.refs.planeCaption, plane.caption);
    this.refs.planeCaption.hidden = plane.caption.length === 0;
    // A caption of the lesson's own takes the place of the legend.
    for (const [name, entry] of Object.entries(named(this.root, "legend"))) {
      entry.hidden = plane.caption.length > 0 || !(`plane.${name}` in traces);
    }
  }
}
