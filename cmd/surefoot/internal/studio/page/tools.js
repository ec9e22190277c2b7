// The tools that add to a level. Sizes follow the player, so that they suit any scale.

import { reframe, unusedId } from "./edits.js";
import { bounds, corners, crossings, cutAt, isTiled, tileOf } from "./geometry.js";
import { state } from "./state.js";

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} key
 * @property {[number, number]} size in player heights
 * @property {boolean} [rests] whether it drops onto ground that is near
 * @property {boolean} [thin] whether it is less than a tile high in a level of tiles
 * @property {string} [thing] what it adds to a plan
 * @property {(box: Rect) => Edit} make
 */

/** @param {string} stem @param {Rect} box @param {Omit<Shape, "id" | "points">} fields @returns {Shape} */
function shape(stem, box, fields) {
  return { id: unusedId(stem), points: corners(box), ...fields };
}

/** @param {string} stem @param {(size: number) => Omit<Shape, "id" | "points">} fields @returns {(box: Rect) => Edit} */
function adding(stem, fields) {
  return (box) => ({ put: [shape(stem, box, fields(state.outline.player.height))] });
}

/** The height of the floor that is nearest to a point, if there is one within reach. @param {Point} p @param {number} reach */
export function floorNear(p, reach, except = "") {
  const tops = state.level.shapes.filter((s) => (s.kind === "solid" || s.kind === "one_way") && !s.ceiling && s.id !== except)
    .flatMap((s) => crossings(s.points, p.x).sort((a, b) => a - b).filter((_, i) => i % 2));
  return tops.filter((y) => Math.abs(y - p.y) <= reach).sort((a, b) => Math.abs(a - p.y) - Math.abs(b - p.y))[0];
}

/** Spikes lie along the slope under them. @param {Rect} box @returns {Edit} */
function spikes(box) {
  const made = shape("spikes", box, { kind: "hazard", look: "spikes" }), reach = (box.x1 - box.x0) / 2;
  const ends = [box.x0 + 0.01, box.x1 - 0.01].map((x) => floorNear({ x, y: box.y0 }, reach));
  if (floorNear({ x: box.x0 + reach, y: box.y0 }, 0.5) !== undefined && !ends.some((y) => y === undefined)) {
    made.points = made.points.map(({ x, y }) => ({ x, y: Math.round(16 * (y - box.y0 + ends[x === box.x0 ? 0 : 1])) / 16 }));
  }
  return { put: [made] };
}

/** Cuts an upright slice out of the solids that a box touches, and those that they stand on, but not out of a floor further down. @param {Rect} box @returns {Edit} */
function pit(box) {
  const slices = state.level.shapes.filter((s) => s.kind === "solid" && !s.ceiling && !s.motion)
    .map((s) => ({ s, slice: bounds(cutAt(cutAt(s.points, box.x0 + 0.01, 1), box.x1 - 0.01, -1)) })).filter(({ slice }) => slice.y0 < box.y1).sort((a, b) => b.slice.y1 - a.slice.y1);
  const cut = /** @type {Shape[]} */ ([]);
  let bottom = Math.min(box.y0, slices[0]?.slice.y1);
  for (const { s, slice } of slices) {
    if (slice.y1 < bottom) break;
    cut.push(s);
    bottom = Math.min(bottom, slice.y0);
  }
  const put = cut.flatMap((s) => [{ ...s, points: cutAt(s.points, box.x0, -1) }, { ...s, id: unusedId(s.id), points: cutAt(s.points, box.x1, 1) }])
    .filter(({ points }) => bounds(points).x1 > bounds(points).x0);
  return { put, remove: cut.map((s) => s.id) };
}

/** A door, with its key some way before it. @param {Rect} box @returns {Edit} */
function door(box) {
  const size = state.outline.player.height, x = box.x0 - 4 * size, y = (floorNear({ x, y: box.y0 }, 4 * size) ?? box.y0) + size / 4;
  const key = shape("key", { x0: x, y0: y, x1: x + 0.7 * size, y1: y + 0.7 * size }, { kind: "item", look: "key" });
  return { put: [shape("door", box, { kind: "door", key: key.id }), key] };
}

/** @type {Record<string, Tool>} */
export const tools = {
  block: { name: "Block", key: "b", thing: "block", size: [2, 1], rests: true, make: adding("block", () => ({ kind: "solid", look: "block" })) },
  platform: { name: "Platform", key: "o", thing: "platform", size: [3, 0.3], thin: true, make: adding("platform", () => ({ kind: "one_way" })) },
  pit: { name: "Pit", key: "i", thing: "pit", size: [3, 1], rests: true, make: pit },
  ladder: { name: "Ladder", key: "l", size: [0.75, 4], rests: true, make: adding("ladder", () => ({ kind: "ladder" })) },
  spikes: { name: "Spikes", key: "s", thing: "spikes", size: [2, 0.45], rests: true, thin: true, make: spikes },
  enemy: { name: "Enemy", key: "e", thing: "enemy", size: [1, 0.8], rests: true, make: adding("enemy", () => ({ kind: "target", look: "enemy", harmful: true })) },
  jewel: { name: "Jewel", key: "j", thing: "jewel", size: [1.2, 0.7], rests: true, make: adding("jewel", () => ({ kind: "target", look: "jewel", required: true })) },
  coin: { name: "Coin", key: "c", size: [0.45, 0.45], make: adding("coin", () => ({ kind: "item", look: "coin" })) },
  boost: {
    name: "Power-up", key: "u", thing: "power-up", size: [0.7, 0.7], rests: true,
    make: adding("power-up", () => ({ kind: "item", effect: { jump_speed: Math.round(state.outline.player.jump_speed / 4) } })),
  },
  zone: { name: "Zone", key: "z", thing: "zone", size: [6, 6], rests: true, make: adding("zone", () => ({ kind: "zone", effect: { gravity_scale: 0.5 } })) },
  door: { name: "Door and key", key: "k", thing: "door", size: [0.6, 5], rests: true, make: door },
  lift: {
    name: "Moving platform", key: "m", size: [3, 0.3],
    make: adding("lift", (size) => ({ kind: "one_way", motion: { period: 4, path: [{ t: 0, x: 0, y: 0 }, { t: 2, x: 5 * size, y: 0 }] } })),
  },
  guard: {
    name: "Guard", key: "x", size: [0.7, 0.8], rests: true,
    make: adding("guard", (size) => ({ kind: "hazard", roams: { left: size, right: size, speed: Math.round(state.outline.player.run_speed / 5) } })),
  },
  goal: { name: "Goal", key: "g", size: [1.5, 2.5], rests: true, make: (box) => reframe({ goals: [box] }) },
};

/** Rounds a length or a place to the level's tiles, or to whole pixels. @param {Point} p @returns {Point} */
export function snapped({ x, y }, free = false) {
  const { x: across, y: up } = !free && tileOf(state.level) || { x: 1, y: 1 };
  return { x: Math.round(x / across) * across, y: Math.round(y / up) * up };
}

/** The box that a tool fills: the one that was dragged out, or one of its own size at a click. @param {Tool} tool @param {Point} from @param {Point} [to] @returns {Rect} */
export function boxFor(tool, from, to) {
  const size = state.outline.player.height, { tile_size: tile = 1 } = state.level, whole = (/** @type {number} */ length) => Math.max(Math.round(length / tile), 1) * tile;
  const isInCells = tool === tools.pit || isTiled(state.level, tool.make(bounds([from])).put?.[0]);
  const [width, height] = tool.size.map((share) => Math.max(Math.round(share * size), 2)).map((length, axis) => isInCells && !(axis && tool.thin) ? whole(length) : length);
  if (to) {
    const box = bounds([snapped(from), snapped(to)]), isFlat = box.y1 - box.y0 < height / 2, narrowest = isInCells && tile > 1 ? tile : Math.min(width, height);
    const y0 = isFlat && !(isInCells && tool.thin && tool.rests) ? box.y1 - height : box.y0;
    return { x0: box.x0, y0, x1: Math.max(box.x1, box.x0 + narrowest), y1: isFlat ? y0 + height : box.y1 };
  }
  const { x, y } = snapped({ x: from.x - width / 2, y: from.y + height / 2 });
  const y0 = (tool.rests ? floorNear({ x: x + width / 2, y: from.y - height / 2 }, Math.max(size, height / 2)) : undefined) ?? y - height;
  // On a slope, a solid sinks to the row that it stands in.
  const bottom = isInCells && !tool.thin && tile > 1 ? Math.floor(y0 / tile) * tile : y0;
  return { x0: x, y0: bottom, x1: x + (snapped({ x: width, y: 0 }).x || width), y1: bottom + height };
}
