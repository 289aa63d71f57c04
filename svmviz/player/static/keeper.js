/**
 * Keeps the scene in the address bar, and all of the visitor's work in this tab's storage.
 * Python makes both texts. When it turns out to have a new desk, after a reload or a restart,
 * it gets the keepsake back.
 */

const PREFIX = "svmviz.keepsake ";
const PLACE = ["step", "phase", "line", "present"]; // the player's own part of the address
const PAUSE = 250; // ms between writes, since browsers ration them

/** These outlive a change of page. */
let desk = null;
let keepsake = null;
let isPresenting = new URLSearchParams(window.location.search).get("present") === "1";

/** @param {Record<string, string>} query */
function keyOf(query) {
  const scene = Object.entries(query).filter(([name]) => !PLACE.includes(name));
  return `${PREFIX}${window.location.pathname}?${new URLSearchParams(scene)}`;
}

/**
 * @template T
 * @param {(storage: Storage) => T} use
 * @returns {T | undefined} nothing, where storage is blocked or full
 */
function withStorage(use) {
  try {
    return use(window.sessionStorage);
  } catch {
    return undefined;
  }
}

export class Keeper {
  constructor() {
    this.page = window.location.pathname;
    /** The address as it was on arrival at this page. */
    this.arrival = Object.fromEntries(new URLSearchParams(window.location.search));
    this.stamp = this.query = this.key = null;
    /** @type {Record<string, string | number> | null} the step or the line, once it is known */
    this.place = null;
    /** @type {string | undefined} the keepsake, until Python has heard it */
    this.returning = undefined;
    this.writtenAt = -Infinity;
    // Streamlit's menu clears the query, even when it leads to the page that is open.
    this.timer = setInterval(() => this.write(), PAUSE);
    this.presenting = isPresenting;
  }

  get presenting() {
    return isPresenting;
  }

  set presenting(wanted) {
    isPresenting = wanted;
    document.documentElement.classList.toggle("sv-presenting", wanted);
  }

  holdings() {
    return { desk, stamp: this.stamp, keepsake: this.returning };
  }

  /**
   * Whether a reply is about the visitor's own work. If not, the caller must ask again.
   * @param {{desk: string, stamp: string, hasHeard: boolean, awaits?: boolean, query?: ?object, keepsake?: string, language?: string}} keep
   */
  admits(keep) {
    if (keep.desk !== desk) {
      const isRestart = desk !== null;
      const own = keepsake ?? withStorage((storage) => storage.getItem(keyOf(this.arrival)));
      desk = keep.desk;
      this.stamp = null;
      if (isRestart || keep.awaits || (own && own !== keep.keepsake)) this.returning = own ?? "";
    }
    if (this.returning !== undefined && !keep.hasHeard) return false;
    this.returning = undefined;
    if (keep.keepsake !== undefined && keep.stamp !== this.stamp) {
      Object.assign(this, { stamp: keep.stamp, query: keep.query });
      keepsake = keep.keepsake;
      document.documentElement.lang = keep.language;
      this.store();
    }
    return true;
  }

  /** @param {Record<string, string | number>} place */
  moveTo(place) {
    this.place = place;
    if (performance.now() - this.writtenAt > PAUSE) this.write();
  }

  /** Under the new address, which is written at once so that a reload finds it. */
  store() {
    if (!this.query || window.location.pathname !== this.page) return;
    const key = keyOf(this.query);
    const put = (storage) => (storage.setItem(key, keepsake), true);
    withStorage((storage) => this.key && storage.removeItem(this.key));
    if (!withStorage(put)) {
      withStorage((storage) => {
        for (const old of Object.keys(storage)) if (old.startsWith(PREFIX)) storage.removeItem(old);
        put(storage);
      });
    }
    this.key = key;
    if ("kept" in this.query || performance.now() - this.writtenAt > PAUSE) this.write();
  }

  /** Replaces the address. Assigning it would add a history entry each time, and trap the back button. */
  write() {
    const { location, history } = window;
    if (!this.query || location.pathname !== this.page) return;
    const asked = Object.entries(this.arrival).filter(([name]) => PLACE.includes(name) && name !== "present");
    const { part, ...scene } = this.query;
    // The scene comes last, so that its checksum tells of any cut.
    const entries = { ...(part && { part }), ...(this.place ?? Object.fromEntries(asked)), ...(isPresenting && { present: 1 }), ...scene };
    const search = String(new URLSearchParams(entries));
    if (search === location.search.slice(1)) return;
    this.writtenAt = performance.now();
    history.replaceState(history.state, "", search ? `?${search}` : location.pathname);
  }

  close() {
    clearInterval(this.timer);
  }
}
