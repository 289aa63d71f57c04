/**
 * A Plotly figure in greys, for print.
 *
 * The theme's colours are about equally dark, so by their brightness alone they would all come out
 * alike. Each gets a tone of its own instead, far from that of the colour that it is set against.
 */

/** @import { Figure } from "./easel.js" */

/** @typedef {Record<string, string>} Colours a theme's, by name */

/** On white, from 0 for black to 255. Where two names share a colour, the first counts. */
const TONES = {
  paper: 255,
  panel: 245,
  grid: 224,
  ink: 0,
  muted: 95,
  blue: 40,
  orange: 145,
  i: 15,
  j: 125,
  alert: 70,
  class_3: 95,
  class_4: 20,
  class_5: 165,
  class_6: 120,
};
const DASHES = ["dash", "dot", "dashdot", "longdash"];
const COLOUR = /#[\da-f]{6}\b|rgba?\([^)]*\)/gi;
const HOLDS_COLOURS = /color|^shadow$/;
const COLOURED_WORDS = /<span style="[^"]*"/g; // a user's own words have no "<"

/**
 * @param {string} colour
 * @returns {number[]} red, green, blue and perhaps the opacity
 */
function channels(colour) {
  if (colour.startsWith("#")) return [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  return (colour.match(/[\d.]+/g) ?? []).map(Number);
}

/** @type {(channels: number[]) => number} */
const brightness = ([red, green, blue]) => Math.round(0.299 * red + 0.587 * green + 0.114 * blue);

/**
 * @param {Figure} figure
 * @param {Colours} colours those that it was drawn in
 * @param {boolean} staysDark whether a dark theme does. Otherwise it is turned to black on white
 * @returns {Figure}
 */
export function inGreys(figure, colours, staysDark) {
  const isDark = brightness(channels(colours.paper)) < 128;
  const named = Object.entries(TONES).toReversed();
  const tones = new Map(named.map(([name, tone]) => [channels(colours[name]).join(), tone]));

  /** @param {string} colour */
  const grey = (colour) => {
    const [red, green, blue, opacity = 1] = channels(colour);
    const own = brightness([red, green, blue]);
    const onWhite = tones.get([red, green, blue].join()) ?? (isDark ? 255 - own : own);
    const tone = isDark && staysDark ? Math.max(255 - onWhite, brightness(channels(colours.paper))) : onWhite;
    return `rgba(${tone},${tone},${tone},${opacity})`;
  };

  /** @type {(value: any, isColour: boolean) => any} */
  const turned = (value, isColour) => {
    if (typeof value === "string") {
      return isColour ? value.replace(COLOUR, grey) : value.replace(COLOURED_WORDS, (tag) => turned(tag, true));
    }
    if (Array.isArray(value)) return value.map((each) => turned(each, isColour));
    if (value?.constructor !== Object) return value;
    const entries = Object.entries(value).map(([key, each]) => [key, turned(each, HOLDS_COLOURS.test(key))]);
    const result = Object.fromEntries(entries);
    // A scale with a colour for each sign would be dark at both ends, so it runs from one end to the other.
    const [lowest, , ...higher] = Array.isArray(result.colorscale) ? result.colorscale : [];
    if (higher.length > 0) result.colorscale = [[lowest[0], grey(colours.paper)], higher.at(-1)];
    return result;
  };
  const { data, layout } = turned(figure, false);
  return { data: withDashesApart(data), layout };
}

/**
 * Thin lines cannot be told apart by their tones, so each that a legend names gets dashes of its own.
 * @param {any[]} data
 */
function withDashesApart(data) {
  const named = data.filter(({ showlegend, mode }) => showlegend && mode?.includes("lines"));
  const unused = DASHES.filter((dash) => !named.some(({ line }) => line?.dash === dash));
  const alike = named.filter(({ line }) => (line?.dash ?? "solid") === "solid").slice(1);
  for (const [index, trace] of alike.entries()) trace.line = { ...trace.line, dash: unused[index % unused.length] };
  return data;
}
