// Finds where a dragged thing may go, by having the server certify one place after another.

import { camera } from "./camera.js";
import { plus, tileOf } from "./geometry.js";
import { receive, send } from "./link.js";
import { emit, state } from "./state.js";
import { snapped } from "./tools.js";

/** How many steps the places go across and up. */
const across = 12, up = 6;

/** @type {{grip: import("./edits.js").Grip, gesture: string, queue: Point[], seen: Set<string>, lost: boolean} | undefined} */
let search;

/** @param {import("./edits.js").Grip} grip @param {Point} anchor @param {string} gesture */
export function beginSpots(grip, anchor, gesture) {
  const wanted = 20 / camera.zoom, tiles = snapped({ x: wanted, y: wanted }), tile = tileOf(state.level) ?? { x: 1, y: 1 };
  state.spots = { anchor, step: { x: (tiles.x || tile.x) * grip.axes.x, y: (tiles.y || tile.y) * grip.axes.y }, found: [] };
  search = { grip, gesture, queue: [{ x: 0, y: 0 }], seen: new Set(["0,0"]), lost: state.report?.verdict !== "proven" };
  ask();
}

export function endSpots() {
  if (search) send({ stop: true });
  search = state.spots = undefined;
}

/** @param {Point} cell @param {Spots} spots */
function offsetOf(cell, { step }) {
  return { x: cell.x * step.x, y: cell.y * step.y };
}

function ask() {
  if (search?.queue.length && state.spots) send({ probe: { ...search.grip.moved(offsetOf(search.queue[0], state.spots)), gesture: search.gesture } });
}

// The search spreads from where the thing began, and stops at the first places that are refuted. If it began in one, it tries them all.
receive("spot", ({ gesture, verdict }) => {
  const cell = search?.gesture === gesture && search.queue.shift();
  if (!search || !state.spots || !cell) return;
  state.spots.found.push({ by: offsetOf(cell, state.spots), verdict });
  const { x, y } = search.grip.axes;
  for (const next of search.lost || verdict !== "refuted" && (verdict !== "unknown" || search.grip.axes.x !== search.grip.axes.y) ? [{ x, y: 0 }, { x: -x, y: 0 }, { x: 0, y }, { x: 0, y: -y }].map((by) => plus(cell, by)) : []) {
    const name = `${next.x},${next.y}`;
    if (Math.abs(next.x) <= across && Math.abs(next.y) <= up && !search.seen.has(name)) search.queue.push(next);
    search.seen.add(name);
  }
  ask();
  emit("view");
});
