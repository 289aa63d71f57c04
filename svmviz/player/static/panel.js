/** One Plotly figure. It is drawn in full only when its axes change; otherwise only changed traces are. */

// Plotly hides a trace that has no points at all, and animating such a change erases its neighbours.
const EMPTY = { x: [null], y: [null] };
const CONFIG = { staticPlot: true, displayModeBar: false };
// "afterall" queues an update behind an unfinished one, where "immediate" would drop that one.
const AT_ONCE = { mode: "afterall", transition: { duration: 0 }, frame: { duration: 0, redraw: false } };

/**
 * A deep copy of `base` with `patch` laid over it. Arrays are replaced, not merged.
 * @param {object} base
 * @param {object} patch
 */
export function merged(base, patch) {
  const isTable = (value) => value !== null && typeof value === "object" && !Array.isArray(value);
  const result = {};
  for (const key of new Set([...Object.keys(base), ...Object.keys(patch)])) {
    const value = key in patch ? patch[key] : base[key];
    result[key] = isTable(value) ? merged(isTable(base[key]) ? base[key] : {}, value) : value;
  }
  return result;
}

/**
 * `animate` erases a `zorder` layer that it hears nothing of, and moves the traces that it is
 * given next to each other. So list an unbroken run of traces from every layer.
 * @param {{zorder?: number}[]} traces
 * @param {number[]} changed
 */
function tracesToList(traces, changed) {
  const layers = Map.groupBy(traces.keys(), (index) => traces[index].zorder);
  return [...layers.values()].flatMap((layer) => {
    const run = layer.filter((index) => changed.includes(index));
    return run.length ? layer.filter((index) => index >= run[0] && index <= run.at(-1)) : [layer[0]];
  });
}

export class Panel {
  /**
   * @param {any} Plotly
   * @param {string} name its traces' data is found under "name.trace"
   * @param {HTMLElement} element
   */
  constructor(Plotly, name, element) {
    this.Plotly = Plotly;
    this.name = name;
    this.element = element;
    this.size = { width: 0, height: 0 };
    this.figure = null;
    this.layoutKey = "";
    /** @type {string[]} each trace's data as last drawn */
    this.drawn = [];
  }

  /** Reads the element's size. Kept apart from drawing, since it makes the browser lay out the page. */
  measure() {
    const { clientWidth: width, clientHeight: height } = this.element;
    this.size = { width, height };
  }

  /**
   * @param {{data: object[], layout: object}} figure styled, with empty traces
   * @param {object} layout changes to its layout
   * @param {Record<string, object>} traces data by name; traces left out are emptied
   */
  draw(figure, layout, traces) {
    if (this.size.width < 20 || this.size.height < 20) return;
    const data = figure.data.map(({ name, x: fixed }) => {
      const trace = traces[`${this.name}.${name}`] ?? {};
      return fixed || trace.x?.length ? trace : { ...trace, ...EMPTY };
    });
    const keys = data.map((trace) => JSON.stringify(trace));
    const layoutKey = JSON.stringify([layout, this.size]);

    if (figure !== this.figure || layoutKey !== this.layoutKey) {
      const styled = figure.data.map((trace, index) => merged(trace, data[index]));
      this.Plotly.react(this.element, styled, merged(figure.layout, { ...layout, ...this.size }), CONFIG);
    } else {
      const changed = [...keys.keys()].filter((index) => keys[index] !== this.drawn[index]);
      if (changed.length === 0) return;
      const listed = tracesToList(figure.data, changed);
      const update = { data: listed.map((index) => merged(data[index], {})), traces: listed };
      // It rejects only if the figure is purged before its turn comes.
      this.Plotly.animate(this.element, update, AT_ONCE).catch(() => {});
    }
    Object.assign(this, { figure, layoutKey, drawn: keys });
  }

  /**
   * Where a pointer is, in the figure's own units, with the size of a pixel in each.
   * @param {PointerEvent} event
   */
  locate({ clientX, clientY }) {
    const { margin, xaxis, yaxis } = this.element.layout;
    const box = this.element.getBoundingClientRect();
    const zoom = box.width / this.size.width;
    const pixelX = (xaxis.range[1] - xaxis.range[0]) / (this.size.width - margin.l - margin.r);
    const pixelY = (yaxis.range[1] - yaxis.range[0]) / (this.size.height - margin.t - margin.b);
    return {
      x: xaxis.range[0] + ((clientX - box.left) / zoom - margin.l) * pixelX,
      y: yaxis.range[1] - ((clientY - box.top) / zoom - margin.t) * pixelY,
      pixelX,
      pixelY,
    };
  }

  destroy() {
    this.Plotly.purge(this.element);
  }
}
