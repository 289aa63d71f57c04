/** The Lab's player. It shows the frames that Python made, and holds no mathematics of its own. */

import { at, modelFrame, placeOf } from "./cursor.js";
import { Driving } from "./driving.js";
import { Frames } from "./frames.js";
import { Handles } from "./handles.js";
import { Invitation } from "./invitation.js";
import { Layout } from "./layout.js";
import { named, showLines } from "./markup.js";
import { Modes } from "./modes.js";
import { needLecture } from "./own-lecture.js";
import { Pacing } from "./pacing.js";
import { Panel } from "./panel.js";
import { Planes } from "./planes.js";
import { recalled, remember } from "./preferences.js";
import { fitScreen, shrinkToFit, toggleFullScreen } from "./screen.js";
import { SettingsPanel } from "./settings-panel.js";
import { showing } from "./showing.js";
import { StopClicks } from "./stop-clicks.js";
import { store, stored, TAB } from "./storage.js";
import { Story } from "./story.js";
import { Surface } from "./surface.js";
import { Transport } from "./transport.js";
import { Zooming } from "./zooming.js";

/** @typedef {import("./cursor.js").Cursor} Cursor */

const BURST = 16; // ms between moves below which they are drawn as one
const SETTLE = 350; // ms after an edit before fetching ahead, which would hold up the next edit
const REST = 300; // ms at one step before Python is told of it
// Each request costs the browser a Streamlit rerun, but each frame costs a class's shared server.
const AHEAD = { paused: 18, least: 9, most: 128, seconds: 4 };
const RACING = 40; // ms between steps below which nobody can read the working
const PROBE = "display.probe";
const FAR = 12; // frames. After a longer jump, the nearest frame in hand stands in until the right one comes

/** Where the user was when they last went to another page. */
let left = null;

export default class Player extends Surface {
  build() {
    const { root, refs, panels } = this;
    root.classList.add("sv-lab-player");
    this.frames = new Frames();
    /** What the plane shows. */
    this.picture = null;
    this.pacing?.close();
    this.pacing = new Pacing(() => this.redraw());
    const before = this.transport;
    before?.setPlaying(false);
    this.story = new Story(refs, named(root, "readout"), Object.values(named(root, "phase")), showLines);
    this.transport = new Transport(root, {
      moved: () => {
        this.settled = this.hasMoved = true;
        this.driving.moved();
        this.clicks?.stopIfThere(this.transport);
        this.reportPlace();
        // A key press need not wait for the browser's next frame. A burst of them does.
        const isBurst = performance.now() - this.drawnAt < BURST;
        if (isBurst || this.animationFrame || this.transport.playing) this.redraw();
        else this.draw(false);
        this.fetch();
      },
      canShow: (cursor) => this.canShow(cursor),
    });
    if (before) {
      // The language has changed, or the task, whose points then open at their own place.
      this.transport.steps = before.steps;
      this.transport.resume(before.place);
    }
    if (this.address) this.buildSettings();
    this.driving = new Driving(this);
    this.buildModes();
    refs.fractions.onclick = () => this.editor.edit({ kind: "fractions", on: !this.stage.fractions });
    refs.fullScreen.onclick = () => toggleFullScreen(root);
    refs.fullScreen.hidden = !document.fullscreenEnabled;
    this.keyed = { transport: this.transport, fullScreen: () => refs.fullScreen.click(), settings: () => this.toggleSettings() };
    this.keyed.escape = () => this.zooming.isEnlarged && !this.zooming.enlarge(null);

    refs.export.onclick = () => {
      this.transport.setPlaying(false);
      if (document.fullscreenElement) document.exitFullscreen();
      this.link.edit({ kind: "export", theme: this.theme, place: this.stage.mode === "evaluate" ? {} : this.place });
    };

    refs.share.onclick = () => {
      const { transport } = this;
      transport.setPlaying(false);
      const page = window.location.origin + window.location.pathname;
      this.link.edit({ kind: "share", page, place: this.place });
    };

    refs.addStop.onclick = () => {
      this.transport.setPlaying(false);
      needLecture();
      const { layout, zooming } = this;
      const onShow = { showing: showing(), showsWorking: layout.showsWorking, enlarged: zooming.enlarged, isLogScale: zooming.isLogScale };
      this.link.edit({ kind: "add_stop", place: this.place, onShow });
    };
    if (this.address && !this.stop) this.keyed.addStop = () => getComputedStyle(refs.addStop).display !== "none" && refs.addStop.click();

    refs.offer.hidden = recalled("knowsCourse");
    refs.declineOffer.onclick = () => {
      remember("knowsCourse", true);
      refs.offer.hidden = true;
    };

    const bars = panels.alphas;
    bars.element.onpointermove = (event) => bars.figure && this.hover(Math.round(bars.locate(event).x) - 1, event);
    bars.element.onpointerleave = () => this.hover(-1);
  }

  buildModes() {
    const { root, refs, link, editor, transport } = this;
    const edit = (wanted) => editor.edit(wanted);
    this.modes?.close();
    this.modes = new Modes(root, refs, link, edit);
    this.zooming = new Zooming(refs, this.choices ?? TAB, () => this.redraw({ measure: true }));
    this.invitation = new Invitation(refs, (frame) => transport.jump(frame));
    this.layout = new Layout(refs, this.choices ?? TAB, () => this.needsWorking, () => this.redraw());
    this.probe = new Handles(this.panels.plane, link);
    this.planes?.arrange(0);
    this.planes = new Planes(refs.planes, (element, surface) => this.comparedPlot(element, surface), edit);
    refs.openValue.onclick = () => edit({ kind: "take", settings: this.picture.state.settings, opens: true });
    refs.watch.onclick = () => transport.toggle();
  }

  /** @type {import("./planes.js").MakePlot} */
  comparedPlot(element, surface) {
    const panel = new Panel(this.Plotly, "plane", element);
    panel.crowds = this.panels.plane.crowds && new Map();
    this.editor.watch(panel, surface);
    this.resizes.observe(element);
    const draw = (traces) => this.drawPoints(panel, surface, this.figures.plane, this.picture.stage, traces);
    return { draw, measure: () => panel.measure(), destroy: () => panel.destroy() };
  }

  get figures() {
    return this.kit.themes[this.theme].figures;
  }

  get needsWorking() {
    return this.invitation.isAboutTheWorking || this.stage.isPlaneless;
  }

  /** An export has none. */
  buildSettings() {
    const { root, refs } = this;
    this.settings ??= new SettingsPanel(root, this.link, this.host);
    root.querySelector("[data-settings]").onclick = () => this.toggleSettings();
    for (const name of ["speed", "unit"]) {
      refs[name].value = stored(name) ?? refs[name].value;
      refs[name].addEventListener("change", () => store(name, refs[name].value));
    }
  }

  toggleSettings() {
    this.settings?.toggle();
    this.redraw({ measure: true });
  }

  get place() {
    return placeOf(this.transport.cursor, this.transport.steps);
  }

  /** Every request tells Python the step, but stepping through frames in hand makes none. */
  reportPlace() {
    clearTimeout(this.resting);
    if (!this.address) return;
    this.resting = setTimeout(() => {
      if (this.link.isWaiting) this.reportPlace();
      else if (JSON.stringify(this.place) !== this.reported && !this.transport.playing) this.link.request([]);
    }, REST);
  }

  holdings() {
    const { transport } = this;
    const showing = transport && !transport.atEnd ? this.needs(transport.cursor) : [];
    const position = this.opening === undefined || this.busy ? null : { opening: this.opening, place: this.place };
    this.reported = JSON.stringify(position?.place);
    const showsSummary = this.refs?.screen.dataset.layout === "summary";
    return { ...super.holdings(), showing, showsSummary, position, settings: this.settings?.stamp };
  }

  /**
   * @param {object} reply
   * @param {boolean} isNews whether it is about another scene than the last
   */
  accept(reply, isNews) {
    if (isNews) {
      this.frames = new Frames();
      if (this.busy) this.transport.setPlaying(false);
      else this.transport.load(this.stage);
      showLines(this.refs.model, this.stage.model ?? []);
      if (this.stage.isPlaneless) this.dropPlane();
      this.hasMoved = this.transport.playing;
      // The working that follows an edit's summary is news too, and has waited already.
      if (reply.ack !== this.ack) this.waitToFetch();
    }
    this.ack = reply.ack;
    // Python's first reply must not take the user back from where they have stepped meanwhile.
    if (this.wasPrerendered && reply.ack === 0) this.opening = reply.opening;
    this.wasPrerendered = reply.isPrerendered;
    if (!this.busy && reply.opening !== this.opening) this.takePlace(reply);
    this.settings.show(reply.settings);
    this.invitation.accept(reply.invitation);
    this.modes.accept(reply);
    this.frames.add(reply.frames ?? {}, this.transport.cursor.frame);
    this.driving.accept(reply.drive);
    this.fetch();
    if (reply.invitation?.isWaiting && !this.link.isWaiting) this.link.request([]);
  }

  waitToFetch() {
    this.settled = false;
    clearTimeout(this.settling);
    this.settling = setTimeout(() => {
      this.settled = true;
      this.fetch();
    }, SETTLE);
  }

  /** For points with more features than a plane has. Only a notebook has such points. */
  dropPlane() {
    const { hover } = this.kit;
    const title = hover["hover.planeless"];
    this.root.classList.add("sv-planeless");
    this.tooltip.templates = { ...hover, "hover.title": title, "hover.standardised": title };
  }

  /** New points open at the step that their link or file names, or else at the result. */
  takePlace({ opening, place }) {
    const { transport, address } = this;
    const hasArrived = this.opening === undefined;
    // After a reload or Back, the address is more recent than what Python was last told.
    const goesByAddress = hasArrived && (address.isFirstPage || "step" in address.arrival);
    this.opening = opening;
    transport.setPlaying(false);
    if (hasArrived && this.stop) return this.clicks.go(transport);
    const known = hasArrived && left?.opening === opening ? left.place : place;
    transport.cursor = transport.cursorAt(goesByAddress ? address.arrival : known);
    left = null;
  }

  /**
   * @param {import("./protocol.js").StopOutline} stop
   * @param {number} click
   */
  takeStop(stop, click) {
    const { showsWorking, isLogScale, enlarged } = stop.onShow;
    const choices = new Map([["working", String(showsWorking)], ["logScale", String(isLogScale)]]);
    Object.assign(this, { stop, clicks: new StopClicks(stop, click), choices, toEnlarge: enlarged });
    this.address.close();
  }

  /** @param {number} click */
  showClick(click) {
    if (this.opening === undefined) this.clicks.click = click;
    else this.clicks.go(this.transport, click);
    return true;
  }

  get isDrawn() {
    if (!(this.picture && this.Plotly.react) || this.animationFrame || this.pacing.told !== this.picture) return false;
    return Boolean(this.busy) || !this.hasRun || this.picture.cursor === this.transport.cursor;
  }

  get hasRun() {
    return this.stage.steps !== undefined;
  }

  /** @param {Cursor} cursor */
  needs(cursor) {
    return [modelFrame(cursor), cursor.frame];
  }

  /** @param {Cursor} cursor */
  canShow(cursor) {
    return this.frames.missing(this.needs(cursor)).length === 0;
  }

  /** Asks for the frames on show if they are missing, and otherwise for those that come next. */
  fetch() {
    const { transport, frames, link } = this;
    if (!this.hasRun || link.isWaiting) return;
    let wanted = frames.missing(this.needs(transport.cursor));
    if (wanted.length === 0 && (this.settled || transport.playing)) {
      const { cursor, steps, playing, interval, timeline } = transport;
      const ahead = Math.min(playing ? Math.max((1000 * AHEAD.seconds) / interval, AHEAD.least) : AHEAD.paused, AHEAD.most, frames.most / 3);
      // Until the user steps, the next thing may well be another edit.
      wanted = this.hasMoved ? frames.wanted(cursor.frame, steps + 1, (k) => transport.after(k), ahead, playing) : frames.first(cursor.frame, steps + 1);
      if (wanted.length === 0 && this.hasMoved && !playing) wanted = frames.landmarks(timeline.stops);
    }
    if (wanted.length) link.request(wanted);
  }

  /** @param {number} now */
  beforeDraw(now) {
    if (this.stage) this.transport.tick(now);
  }

  /** All that is on show comes from one stage and cursor, so no two panels at rest can disagree. */
  currentPicture() {
    const { stage, frames } = this;
    let { cursor } = this.transport;
    if (!this.hasRun) return { stage, view: "none", traces: stage.traces };
    if (!this.canShow(cursor)) {
      const nearest = frames.nearest(cursor.frame);
      if (nearest === undefined || Math.abs(cursor.frame - (this.picture?.cursor?.frame ?? -FAR)) <= FAR) return this.picture;
      cursor = at(nearest, stage.steps);
    }
    const frame = frames.held.get(cursor.frame);
    const { state } = frames.held.get(modelFrame(cursor));
    const isSummary = Boolean(frame.summary) && !(this.layout.showsWorking && frame.phases.length);
    const phases = isSummary ? [] : frame.phases.slice(0, cursor.phase + 1);
    const traces = Object.assign({}, stage.traces, state.traces, ...phases.map((phase) => phase.layer));
    const view = frame.outcomes ? "step" : isSummary ? "summary" : "end";
    return { stage, view, traces, cursor, frame, state, telling: phases.at(-1) };
  }

  fit() {
    fitScreen(this.root, this.refs.screen, this.address?.presenting);
  }

  /** @param {boolean} measure whether sizes may have changed */
  draw(measure) {
    const picture = this.currentPicture();
    if (!picture) return this.redraw({ measure });
    const { root, refs, panels, transport } = this;
    const { stage, cursor, state } = picture;
    const choice = this.driving.show(cursor);
    const [view, traces] = choice ? ["choice", { ...picture.traces, ...choice.traces }] : [picture.view, picture.traces];
    const isNewRun = stage !== this.picture?.stage;
    this.picture = picture;
    if (stage.mode !== refs.screen.dataset.mode && this.zooming.isEnlarged) this.zooming.enlarge(null);
    if (this.layout.arrange(view, stage, cursor?.frame)) measure = true;
    if (this.planes.arrange(stage.planeCount ?? 0)) measure = true;
    if (this.toEnlarge) this.zooming.enlargeNamed(this.toEnlarge);
    this.toEnlarge = null;
    refs.export.disabled = refs.drive.disabled = view === "none";
    refs.fractions.hidden = typeof stage.fractions !== "boolean";
    refs.fractions.ariaPressed = String(stage.fractions);
    this.modes.show(stage);
    this.editor.onPlace = stage.mode === "predict" && this.hasRun ? (place) => this.link.set(PROBE, place) : null;
    this.invitation.show(cursor?.frame);
    const isUnderWay = stage.mode === "train" ? view === "step" : cursor?.frame <= stage.steps;
    this.showNotice(isUnderWay || choice ? undefined : stage.notice);
    const wait = measure ? 0 : this.restMayWait(isNewRun);
    const planeFirst = wait > 0;
    const hasNewWords = !planeFirst && (measure || choice || this.pacing.hasNewWords(picture));
    if (hasNewWords) this.story.show(picture, transport.playing, choice?.heading);
    if (measure) {
      this.fit();
      for (const panel of [...Object.values(panels), this.planes]) panel.measure();
    }
    transport.show();

    const { figures } = this;
    if (!stage.isPlaneless) this.drawPlane(figures.plane, stage, traces);
    this.planes.draw(stage, state?.planes, refs.surface);
    const probe = { name: PROBE, at: state?.probe, label: "x", colour: "ink", spoken: refs.screen.dataset.probe };
    if (state || stage.mode !== "predict") this.probe.show(state?.probe ? [probe] : []);
    if (planeFirst) this.pacing.putOff(wait);
    else this.drawCharts(picture, traces);
    if (hasNewWords) shrinkToFit(refs.working); // last, so that the page is laid out once
    const upToDate = stage === this.stage && this.link.isSettled;
    this.tooltip.show(this.editor.rows, upToDate ? state?.hover : undefined, stage.standardised);
    if (this.opening !== undefined) this.address?.moveTo(this.place);

    Object.assign(root.dataset, {
      step: cursor ? Math.min(modelFrame(cursor), stage.steps) : 0,
      steps: stage.steps ?? 0,
      points: stage.points.length,
      status: stage.status,
      mode: stage.mode,
    });
    root.ariaBusy = String(!upToDate || planeFirst || Boolean(this.busy || this.modes.hasMore) || (this.hasRun && cursor !== transport.cursor));
    this.drawnAt = performance.now();
    if (transport.playing) this.redraw();
  }

  get charts() {
    return Object.values(this.panels).filter((panel) => panel.name !== "plane" && panel.isOnShow);
  }

  /**
   * @param {boolean} isNewRun
   * @returns {number} ms
   */
  restMayWait(isNewRun) {
    const { transport } = this;
    if (!this.pacing.told || this.stage.isPlaneless || this.charts.length === 0) return 0;
    const isRacing = transport.playing && transport.interval < RACING;
    const isDragging = this.editor.gestures.size > 0 || !this.link.isSettled;
    if (!isRacing && !isDragging) return isNewRun && this.host ? BURST : 0;
    return this.pacing.timeLeft;
  }

  drawCharts(picture, traces) {
    const { stage } = picture;
    for (const panel of this.charts) panel.draw(this.figures[panel.name], stage.layouts?.[panel.name] ?? {}, traces);
    this.pacing.caughtUp(picture);
  }

  destroy() {
    if (this.transport && !this.stop) left = { opening: this.opening, place: this.place };
    clearTimeout(this.resting);
    clearTimeout(this.settling);
    this.pacing?.close();
    this.modes?.close();
    this.planes?.arrange(0);
    super.destroy();
  }
}
