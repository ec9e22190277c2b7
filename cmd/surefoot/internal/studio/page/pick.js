// What is under the pointer.

import { camera, view } from "./camera.js";
import { tagsIn } from "./draw-proof.js";
import { bodyAt, bounds, corners, distance, encloses, grown, holds, isTerrain, nearestOn, sides } from "./geometry.js";
import { pinAt } from "./pins.js";
import { legsAreStale, shapeOf, state } from "./state.js";

/** @param {Picked | undefined} picked @returns {Point[] | undefined} */
export function outlineOf(picked) {
  if (picked?.type === "start") return corners(bodyAt(state.outline.player, state.level.start));
  if (picked?.type === "goal") return state.level.goals[picked.index] && corners(state.level.goals[picked.index]);
  return shapeOf(picked)?.points;
}

/** A corner or a side of one of the shapes. @param {Shape[]} shapes @param {Point} p @param {number} reach @returns {Picked | undefined} */
function handleAt(shapes, p, reach) {
  const near = shapes.filter((s) => holds(grown(bounds(s.points), reach), p));
  for (const { id, points } of near) {
    const point = points.findIndex((corner) => distance(corner, p) <= reach);
    if (point >= 0) return { type: "shape", id, point };
  }
  for (const { id, points } of near) {
    const side = sides(points).findIndex(([a, b]) => distance(nearestOn(a, b, p), p) <= reach * 0.7);
    if (side >= 0) return { type: "shape", id, side };
  }
  return undefined;
}

/** @param {Point} p @param {number} dot @returns {Picked | undefined} */
function legAt(p, dot) {
  const tags = legsAreStale() ? [] : tagsIn(view(), dot);
  const found = tags.find(({ box }) => state.layers.windows && box && holds(box, p))
    ?? tags.find(({ leg }) => state.layers.tubes && holds(leg.bounds, p) && leg.flights.flat().some((arc) => sides(arc).slice(0, -1).some(([a, b]) => distance(nearestOn(a, b, p), p) < 12 * dot)));
  return found && { type: "leg", index: found.index };
}

/** @param {Point} p @returns {Picked | undefined} */
export function pickAt(p) {
  if (state.outline.design) return pinAt(p) ?? legAt(p, 1 / camera.zoom);
  const dot = 1 / camera.zoom, shapes = state.level.shapes.toReversed(), selected = shapeOf(state.selection);
  /** @param {(s: Shape) => boolean} wanted @param {number} slop @returns {Picked | undefined} */
  const shapeAt = (wanted, slop) => {
    const shape = shapes.find((s) => wanted(s) && holds(grown(bounds(s.points), slop), p) && (slop > 0 && s.kind !== "solid" || encloses(s.points, p)));
    return shape && { type: "shape", id: shape.id };
  };
  // The middle of a small thing moves it, however near its sides are.
  const box = selected && bounds(selected.points), goal = state.level.goals.findIndex((r) => holds(r, p));
  const inMiddle = box && !isTerrain(selected) && holds(grown(box, -Math.min(box.x1 - box.x0, box.y1 - box.y0, 24 * dot) / 5), p);
  return (selected && !inMiddle ? handleAt([selected], p, 7 * dot) : undefined)
    ?? (holds(grown(bodyAt(state.outline.player, state.level.start), 2 * dot), p) ? { type: "start" } : undefined)
    ?? shapeAt((s) => !isTerrain(s) && s.kind !== "zone", 3 * dot)
    ?? handleAt(shapes.filter((s) => isTerrain(s) || s.kind === "zone"), p, 8 * dot)
    ?? (goal >= 0 ? { type: "goal", index: goal } : undefined)
    ?? legAt(p, dot)
    ?? shapeAt(() => true, 0);
}
