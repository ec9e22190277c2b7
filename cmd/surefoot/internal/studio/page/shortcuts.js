// The keyboard, and the dialog that lists it.

import { camera, fitAll, home, moveTo, reveal, zoomBy } from "./camera.js";
import { byId, dialog, el, fill } from "./dom.js";
import { commit, duplicateSelection, gripOf, removeSelection } from "./edits.js";
import { openGallery } from "./gallery.js";
import { bounds, isTerrain, isTiled, tileOf } from "./geometry.js";
import { save } from "./keep.js";
import { send } from "./link.js";
import { nextPin, shiftPin } from "./plan.js";
import { playKey, startRun, stopRun, togglePlay } from "./play.js";
import { stepLeg } from "./route.js";
import { legsAreStale, select, shapeOf, state } from "./state.js";
import { chooseTool, layers, toggleLayer } from "./toolbar.js";
import { tools } from "./tools.js";
import { stepSeed } from "./tune.js";

/** Moves the selection, or else the view. @param {number} x @param {number} y @returns {(event: KeyboardEvent) => void} */
function nudge(x, y) {
  return ({ shiftKey }) => {
    const grip = gripOf(state.selection), step = shiftKey || isTiled(state.level, shapeOf(state.selection)) ? tileOf(state.level)?.x ?? 10 : 1;
    if (state.selection?.type === "pin") shiftPin(state.selection.table, x * 10 * step);
    else if (grip) commit({ label: `move ${grip.name}`, ...grip.moved({ x: x * step, y: y * step }) });
    else moveTo(camera.x + x * 80 / camera.zoom, camera.y + y * 80 / camera.zoom);
  };
}

/** Selects the next shape from left to right, so that no pointer is needed. @param {KeyboardEvent} event */
function nextShape({ shiftKey }) {
  if (state.outline.design) return nextPin();
  const shapes = state.level.shapes.toSorted((a, b) => bounds(a.points).x0 - bounds(b.points).x0), current = shapeOf(state.selection);
  const shape = shapes.at((shapes.findIndex((s) => s === current) + (shiftKey ? current ? -1 : 0 : 1)) % shapes.length);
  if (!shape) return;
  select({ type: "shape", id: shape.id });
  reveal(bounds(isTerrain(shape) ? shape.points.slice(-1) : shape.points));
}

function nextPoint() {
  const picked = state.selection, shape = shapeOf(picked);
  if (picked?.type !== "shape" || !shape) return;
  const point = ((picked.point ?? -1) + 1) % shape.points.length;
  select({ type: "shape", id: shape.id, point });
  reveal(bounds([shape.points[point]]));
}

function escape() {
  if (state.run) stopRun();
  else if (state.tool !== "select") chooseTool("select");
  else select(undefined);
}

function watch() {
  if (!legsAreStale()) startRun("random", state.selection?.type === "leg" ? state.selection.index : undefined);
}

/** What each does, how it is written, and its keys. @typedef {[string, string, Record<string, (event: KeyboardEvent) => void>]} Shortcut */

/** @type {Record<string, Shortcut[]>} */
const shortcuts = {
  See: [
    ["Pan", "Drag", {}], ["Zoom", "Wheel + −", { "+": () => zoomBy(1.4), "=": () => zoomBy(1.4), "-": () => zoomBy(1 / 1.4) }],
    ["Fit the level", "F", { f: fitAll }], ["Go to the start", "H", { h: home }],
    ["Layers", "1–5", Object.fromEntries(Object.keys(layers).map((name, i) => [i + 1, () => toggleLayer(name)]))],
    ["Previous or next challenge", ", .", { ",": () => stepLeg(-1), ".": () => stepLeg(1) }],
    ["Watch the witness", "W", { w: watch }],
    ["Previous or next seed", "[ ]", { "[": () => stepSeed(-1), "]": () => stepSeed(1) }], ["Gallery of seeds", "A", { a: openGallery }],
    ["Hide the panels", "\\", { "\\": () => document.body.classList.toggle("bare") }],
  ],
  Edit: [
    ["Undo", "Ctrl Z", { "ctrl+z": (event) => send({ travel: event.shiftKey ? 1 : -1 }) }], ["Redo", "Ctrl Shift Z", { "ctrl+y": () => send({ travel: 1 }) }],
    ["Save", "Ctrl S", { "ctrl+s": save }], ["Duplicate", "Ctrl D", { "ctrl+d": duplicateSelection }],
    ["Delete", "Del", { delete: removeSelection, backspace: removeSelection }],
    ["Nudge; further with Shift", "← → ↑ ↓", { arrowleft: nudge(-1, 0), arrowright: nudge(1, 0), arrowup: nudge(0, 1), arrowdown: nudge(0, -1) }],
    ["Next shape, next point", "N Q", { n: nextShape, q: nextPoint }], ["Drag along one axis", "Shift", {}], ["Drag with no snapping", "Alt", {}],
    ["Deselect", "Esc", { escape }],
  ],
  Play: [
    ["Play or stop", "P", { p: togglePlay }], ["Run and climb", "Arrows WASD", {}], ["Jump", "Space Z", {}], ["Again", "R", {}],
    ["This list", "?", { "?": () => dialog("help").showModal() }],
  ],
  Tools: Object.entries({ select: { name: "Select", key: "v" }, ...tools }).map(([name, tool]) => [tool.name, tool.key.toUpperCase(), { [tool.key]: () => chooseTool(name) }]),
};

const actions = new Map(Object.values(shortcuts).flat().flatMap(([, , keys]) => Object.entries(keys)));

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (playKey(event)) return event.preventDefault();
  const key = (event.ctrlKey && !event.altKey || event.metaKey ? "ctrl+" : "") + event.key.toLowerCase(), target = /** @type {Element} */ (event.target);
  const typing = target.matches("input[type=text], textarea, select") && key !== "ctrl+s" || target.matches("input[type=range]") && key.startsWith("arrow");
  if (event.type !== "keydown" || typing || document.querySelector("dialog[open], :popover-open") || document.body.classList.contains("offline")) return;
  if (state.run?.timing === "" && key !== "p" && key !== "escape" || !actions.has(key)) return;
  event.preventDefault();
  actions.get(key)?.(event);
}

export function startShortcuts() {
  addEventListener("keydown", onKey);
  addEventListener("keyup", onKey);
  byId("open-help").onclick = () => dialog("help").showModal();
  fill(byId("shortcuts"), ...Object.entries(shortcuts).map(([title, list]) => el("section", {}, el("h3", {}, title),
    el("dl", {}, ...list.map(([what, keys]) => el("div", {}, el("dt", {}, what), el("dd", {}, ...keys.split(" ").map((key) => el("kbd", {}, key)))))))));
}
