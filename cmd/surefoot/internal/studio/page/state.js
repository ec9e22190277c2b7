// What the page knows, and who wants to hear when it changes.

import { between, centre, distance } from "./geometry.js";

export const state = {
  /** @type {Catalogue} */
  catalogue: { run: "", file: "", path: "", presets: [], players: [], help: {} },
  /** @type {Outline} */
  outline: {
    revision: 0, settings: {}, notes: [], undo: "", redo: "", answers_edit: false, has_plan: false, unsaved_level: false, unsaved_config: false,
    work: { slack: 0, margin: 0, config: "", seed: "", kept: false, edited: false, basis: "" },
    player: { tick_rate: 60, width: 24, height: 32, run_speed: 300, jump_speed: 400, gravity: 980 },
  },
  /** @type {Level} */
  level: { name: "", seed: "", width: 1, height: 1, start: { x: 0, y: 0 }, goals: [], shapes: [], unmodelled: [], source: {} },
  /** @type {ProofReport | undefined} */
  report: undefined,
  /** The last route that held. It stays on show, faded, while there is none. @type {Leg[]} */
  legs: [],
  /** The way round a key, a power-up or damage that is on show. @type {Line[]} */
  bypass: [],
  /** How many edits have been made here that the server has not yet taken. */
  editsInFlight: 0,
  /** @type {Picked | undefined} */
  selection: undefined,
  /** @type {Picked | undefined} */
  hover: undefined,
  tool: "select",
  /** What the tool would add. @type {Edit | undefined} */
  ghost: undefined,
  /** Where the thing that is being dragged may go. @type {Spots | undefined} */
  spots: undefined,
  /** @type {Run | undefined} */
  run: undefined,
  /** @type {Record<string, boolean>} */
  layers: { tubes: true, windows: true, envelope: false, buffers: false, ground: false },
};

/** @typedef {"level" | "outline" | "report" | "selection" | "tool" | "run" | "view"} Topic */

/** @type {{topics: Topic[], listener: () => void}[]} */
const listeners = [];

/** @param {Topic[]} topics @param {() => void} listener */
export function on(topics, listener) {
  listeners.push({ topics, listener });
}

/** @param {Topic[]} changed */
export function emit(...changed) {
  for (const { topics, listener } of listeners) {
    if (changed.some((topic) => topics.includes(topic))) listener();
  }
}

/** Whether the report is about the level as it is on the screen. */
export function isCurrent() {
  return state.editsInFlight === 0 && state.report?.revision === state.outline.revision;
}

/** Whether the legs on show are those of an earlier level, since this one has no route. */
export function legsAreStale() {
  return !state.report?.legs.length;
}

/** @param {Picked | undefined} picked */
export function select(picked) {
  state.selection = picked;
  emit("selection");
}

/** @param {Picked | undefined} picked */
export function shapeOf(picked) {
  return picked?.type === "shape" ? state.level.shapes.find((s) => s.id === picked.id) : undefined;
}

/** The legs that ask something of the player, with their places in the route and their numbers. */
export function challenges() {
  return state.legs.map((leg, index) => ({ leg, index })).filter(({ leg }) => leg.kind !== "move")
    .map((entry, i) => ({ ...entry, number: i + 1 }));
}

/** Whether a leg of the last route is the one that takes off nearest to where progress now stops. @param {Leg} leg */
export function isBroken(leg) {
  const stop = legsAreStale() ? state.report?.findings.find((f) => f.kind === "blocked") : undefined;
  if (!stop) return false;
  const away = (/** @type {Leg} */ l) => l.kind === "move" ? Infinity : distance(tagPoint(l), stop);
  return away(leg) < state.outline.player.run_speed && state.legs.every((other) => away(other) >= away(leg));
}

/** Where a leg takes off, and its tag hangs from. @param {Leg} leg */
export function tagPoint(leg) {
  if (leg.window.length) return between(leg.window[0], leg.window[leg.window.length - 1], 0.5);
  return leg.flights[0]?.[0][0] ?? { x: centre(leg.bounds).x, y: leg.bounds.y0 };
}
