// Changes to the level. Each is shown at once, and sent to be certified.

import { bounds, corners, isBox, isTerrain, isTiled, plus, tileOf } from "./geometry.js";
import { nameOf } from "./draw-things.js";
import { send, stream } from "./link.js";
import { emit, select, shapeOf, state } from "./state.js";

/** @param {Edit} edit */
export function commit(edit) {
  const { unmodelled, doubts, alternatives } = state.level;
  const put = new Map(edit.put?.map((shape) => [shape.id, shape]));
  const kept = state.level.shapes.filter((s) => !edit.remove?.includes(s.id));
  const shapes = [...kept.map((s) => put.get(s.id) ?? s), ...[...put.values()].filter(({ id }) => !kept.some((s) => s.id === id))];
  state.level = { ...edit.frame ?? state.level, shapes, unmodelled, doubts, alternatives };
  if (!edit.gesture) send({ edit });
  if (!edit.gesture || !stream({ edit })) state.editsInFlight++;
  emit("level");
}

/** An edit of anything in the level but its shapes. @param {Partial<Level>} fields @returns {Edit} */
export function reframe(fields) {
  return { frame: { ...state.level, ...fields, shapes: [], unmodelled: [], doubts: [], alternatives: [] } };
}

/** @param {string} stem */
export function unusedId(stem) {
  const inOtherReadings = state.level.alternatives?.flatMap((a) => a.shapes ?? []) ?? [];
  const used = new Set([...state.level.shapes, ...inOtherReadings].map((s) => s.id));
  let n = 1;
  while (used.has(`${stem}-${n}`)) n++;
  return `${stem}-${n}`;
}

/**
 * @typedef {object} Grip What a drag holds.
 * @property {string} name
 * @property {Point} axes 1 for each direction that it moves in
 * @property {(by: Point) => Edit} moved
 */

/**
 * Takes hold of something as it is now. Unless the hold is free, walls stay upright and boxes stay boxes.
 * @param {Picked | undefined} picked @returns {Grip | undefined}
 */
export function gripOf(picked, free = false) {
  const { start, goals } = state.level, shape = shapeOf(picked), both = { x: 1, y: 1 };
  if (picked?.type === "start") return { name: "the start", axes: both, moved: (by) => reframe({ start: plus(start, by) }) };
  if (picked?.type === "goal") {
    return { name: "the goal", axes: both, moved: (by) => reframe({ goals: goals.with(picked.index, bounds(corners(goals[picked.index]).map((p) => plus(p, by)))) }) };
  }
  if (picked?.type !== "shape" || !shape) return undefined;
  const { points } = shape, n = points.length, first = picked.point ?? picked.side, name = `the ${nameOf(shape)}`;
  if (first === undefined || first >= n) return { name, axes: both, moved: (by) => ({ put: [{ ...shape, points: points.map((p) => plus(p, by)) }] }) };
  const held = picked.side === undefined ? [first] : [first, (first + 1) % n];
  const upright = held.length === 2 && points[held[0]].x === points[held[1]].x;
  const axes = free || held.length === 1 ? both : { x: Number(upright), y: Number(!upright) };
  /** @param {"x" | "y"} axis @param {number} i */
  const follows = (axis, i) => held.includes(i) || !free && (axis === "x" || isBox(points) && !isTerrain(shape))
    && held.some((h) => [1, n - 1].includes((i - h + n) % n) && points[h][axis] === points[i][axis]);
  return {
    name, axes,
    moved(by) {
      const after = points.map((p, i) => plus(p, { x: follows("x", i) ? by.x : 0, y: follows("y", i) ? by.y : 0 }));
      const passed = free ? [] : overtaken(points, after);
      const keepsSlopes = !free && upright && by.x !== 0 && isTiled(state.level, shape);
      /** @param {Point} p @param {number} i */
      const placed = (p, i) => keepsSlopes && held.includes(i) ? alongTiles(points, i, i === held[0] ? -1 : 1, p.x) : [p];
      return { put: [{ ...shape, points: after.flatMap((p, i) => passed.includes(i) ? [] : placed(p, i)) }] };
    },
  };
}

/**
 * What takes the place of a wall's end that is moved to an x, so that the slopes beside it stay those of tiles: it cuts into the outline, or draws it out flat.
 * @param {Point[]} points @param {number} end @param {number} way 1 or -1, round the outline away from the wall @param {number} x
 */
function alongTiles(points, end, way, x) {
  const n = points.length, at = (/** @type {number} */ steps) => points[(end + way * steps + n) % n], from = at(0), heading = x - from.x;
  for (let i = 0; i < n - 2 && (at(i + 1).x - at(i).x) * heading >= 0; i++) {
    const a = at(i), b = at(i + 1);
    if ((b.x - x) * heading > 0) return [{ x, y: a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x) }];
  }
  const moved = { x, y: from.y };
  if (at(1).y === from.y || (at(1).x - from.x) * heading > 0) return [moved];
  return way > 0 ? [moved, from] : [from, moved];
}

/** The corners that a moved one has gone past, which would make the outline fold over itself. @param {Point[]} before @param {Point[]} after */
function overtaken(before, after) {
  const n = before.length, passed = /** @type {number[]} */ ([]);
  before.forEach((from, moved) => {
    for (const way of from.x === after[moved].x ? [] : [1, n - 1]) {
      for (let i = (moved + way) % n; before[i].x === after[i].x && (before[i].x - from.x) * (before[i].x - after[moved].x) <= 0; i = (i + way) % n) {
        if (n - passed.length > 4 && !passed.includes(i)) passed.push(i);
      }
    }
  });
  return passed;
}

export function removeSelection() {
  const picked = state.selection, shape = shapeOf(picked);
  if (picked?.type === "goal") {
    commit({ label: "delete the goal", ...reframe({ goals: state.level.goals.toSpliced(picked.index, 1) }) });
  } else if (picked?.type === "shape" && shape && picked.point !== undefined && shape.points.length > 4) {
    commit({ label: "delete a point", put: [{ ...shape, points: shape.points.toSpliced(picked.point, 1) }] });
  } else if (shape) {
    const { encounters } = state.level;
    commit({ label: `delete the ${nameOf(shape)}`, remove: [shape.id], ...encounters && reframe({ encounters: encounters.filter((e) => e.id !== shape.id) }) });
  } else if (picked?.type === "pin" && picked.table !== "goal") {
    send({ plan: { label: "delete a thing of the plan", table: picked.table } });
  }
  select(undefined);
}

export function duplicateSelection() {
  const shape = shapeOf(state.selection);
  if (!shape) return;
  const box = bounds(shape.points), by = { x: box.x1 - box.x0 + (tileOf(state.level)?.x ?? 16), y: 0 };
  const copy = { ...shape, id: unusedId(shape.kind), points: shape.points.map((p) => plus(p, by)) };
  commit({ label: `duplicate the ${nameOf(shape)}`, put: [copy] });
  select({ type: "shape", id: copy.id });
}
