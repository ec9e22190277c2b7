// The colours of Surefoot's pictures. Those that mean something follow Okabe and Ito's palette for colour-blind readers.

export const colours = {
  white: "#ffffff", ink: "#1f2733", slate: "#5f6b7a", blue: "#0072b2", sky: "#56b4e9", green: "#00825f", purple: "#b0468c",
  orange: "#e69f00", yellow: "#f7d137", vermilion: "#d55e00", red: "#d92d20", rust: "#7d3200", ochre: "#8a6100", timber: "#c39a62", wood: "#6b4c28",
  select: "#2563eb", chrome: "#12161d",
};

export const legColours = { move: colours.slate, avoid: colours.blue, attack: colours.purple, encounter: colours.green };

/** @typedef {{high: string, low: string, distant: string, lit: string, soil: string, earth: string, stone: string, indoors?: string}} Theme The look of the walls, if it is indoors. */

/** @type {Record<string, Theme>} */
const themes = {
  hills: { high: "#bfdff5", low: "#f4f8f0", distant: "#6f9fa8", lit: "#8fc46a", soil: "#6a6152", earth: "#524c45", stone: "#aaa9a2" },
  ruins: { high: "#f3dcc0", low: "#fcf6ea", distant: "#b08f6c", lit: "#d9bf7f", soil: "#7d6a55", earth: "#625346", stone: "#c2b7a3" },
  caves: { high: "#c9cbdf", low: "#e9e8f1", distant: "#6c6c99", lit: "#86bdb8", soil: "#4a4b64", earth: "#37384d", stone: "#9a9bb0" },
  sky: { high: "#a9d5f5", low: "#eef4fb", distant: "#8fb4d6", lit: "#9bd07a", soil: "#7a6f68", earth: "#5f5859", stone: "#b9b9bb" },
  keep: { high: "#d3ccce", low: "#d3ccce", distant: "#6c6c99", lit: "#b4adc0", soil: "#7b7486", earth: "#646071", stone: "#b3a48c", indoors: "brick" },
  mine: { high: "#c6c6db", low: "#c6c6db", distant: "#6c6c99", lit: "#8fc9bd", soil: "#5f5b7a", earth: "#4f4e68", stone: "#b3a48c", indoors: "rock" },
};

/** It goes by nothing that a drag can change. @param {Level} level */
export function themeOf({ shapes, name }) {
  const having = (/** @type {string} */ look) => shapes.filter((s) => s.look === look).length;
  if (shapes.some((s) => s.ceiling)) return themes.caves;
  if (Math.max(having("brick"), having("rock")) > having("ground") + having("island")) return having("brick") > having("rock") ? themes.keep : themes.mine;
  if (having("island") > having("ground")) return themes.sky;
  return name.startsWith("ruins") ? themes.ruins : themes.hills;
}

/** The colour of each key, by its id, which its doors share. @param {Level} level */
export function lockColours({ shapes }) {
  const cycle = [colours.orange, colours.purple, colours.green, colours.sky, colours.wood, colours.blue], wanted = new Set(shapes.map((s) => s.key));
  return new Map(shapes.filter((s) => wanted.has(s.id)).map((s, i) => [s.id, cycle[i % cycle.length]]));
}

/** @param {string} colour @param {number} opacity */
export function faint(colour, opacity) {
  return colour + Math.round(255 * opacity).toString(16).padStart(2, "0");
}

/** How tight a window is: 1 if it has no tick to spare over the slack. @param {number} ticks @param {number} slack */
export function tightness(ticks, slack) {
  return Math.min((slack + 1) / ticks, 1);
}

/** For the dark panels. @param {number} tight */
export function heat(tight) {
  if (tight < 0.5) return "#4cc9a0";
  return tight < 0.75 ? "#f2c14e" : "#ff8f4d";
}
