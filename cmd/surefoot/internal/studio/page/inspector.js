// The numbers of the selected thing.

import { byId, capital, el, fill, icon } from "./dom.js";
import { nameOf } from "./draw-things.js";
import { commit, duplicateSelection, reframe, removeSelection } from "./edits.js";
import { control, fillPanel } from "./fields.js";
import { bounds } from "./geometry.js";
import { outlineOf } from "./pick.js";
import { on, shapeOf, state } from "./state.js";

/** A field, its value, and the edit that gives it another. @typedef {[import("./fields.js").Field, Value, (value: never) => Edit]} Row */

/** Moves and stretches points from one box to another. @param {Point[]} points @param {Rect} to */
function fitted(points, to) {
  const from = bounds(points);
  // A line has no width or no height to stretch.
  const across = from.x1 > from.x0 ? (to.x1 - to.x0) / (from.x1 - from.x0) : 0;
  const up = from.y1 > from.y0 ? (to.y1 - to.y0) / (from.y1 - from.y0) : 0;
  return points.map(({ x, y }) => ({ x: to.x0 + (x - from.x0) * across, y: to.y0 + (y - from.y0) * up }));
}

/** @param {Rect} b @param {(box: Rect) => Edit} set @returns {Row[]} */
function boxRows(b, set) {
  return [
    [{ label: "Left" }, b.x0, (v) => set({ ...b, x0: v, x1: v + b.x1 - b.x0 })], [{ label: "Bottom" }, b.y0, (v) => set({ ...b, y0: v, y1: v + b.y1 - b.y0 })],
    [{ label: "Width", positive: true }, b.x1 - b.x0, (v) => set({ ...b, x1: b.x0 + v })], [{ label: "Height", positive: true }, b.y1 - b.y0, (v) => set({ ...b, y1: b.y0 + v })],
  ];
}

/** @param {Point} p @param {(p: Point) => Edit} set @returns {Row[]} */
function pointRows(p, set) {
  return [[{ label: "X" }, p.x, (x) => set({ ...p, x })], [{ label: "Y" }, p.y, (y) => set({ ...p, y })]];
}

/** The motions that were switched off, by their shapes' ids, so that switching one on again brings it back. @type {Map<string, Shape["motion"]>} */
const stilled = new Map();

/** A there-and-back path can be set in numbers; a longer one keeps its waypoints. @param {Shape} s @param {(fields: Partial<Shape>) => Edit} set @returns {Row[]} */
function motionRows({ id, motion, roams, kind }, set) {
  if (roams) {
    return /** @type {const} */ (["left", "right", "speed", "waits"]).map((key) =>
      [{ label: { left: "Roams left", right: "Roams right", speed: "Top speed", waits: "Waits (s)" }[key] }, roams[key] ?? 0, (v) => set({ roams: { ...roams, [key]: v } })]);
  }
  if (!["solid", "one_way", "hazard", "target"].includes(kind)) return [];
  const path = [{ t: 0, x: 0, y: 0 }, { t: 2, x: 3 * state.outline.player.height, y: 0 }];
  /** @type {Row} */
  const moves = [{ label: "Moves" }, !!motion, (moving) => {
    if (!moving) stilled.set(id, motion);
    return set({ motion: moving ? stilled.get(id) ?? { period: 4, path } : undefined });
  }];
  if (!motion) return [moves];
  /** @type {Row[]} */
  const reach = motion.path.length !== 2 ? [] : /** @type {const} */ (["x", "y"]).map((axis) =>
    [{ label: axis === "x" ? "Across" : "Up" }, motion.path[1][axis], (v) => set({ motion: { ...motion, path: [motion.path[0], { ...motion.path[1], [axis]: v }] } })]);
  return [moves, ...reach,
    [{ label: "Period (s)", positive: true }, motion.period, (v) => set({ motion: { period: v, phase: (motion.phase ?? 0) / motion.period * v, path: motion.path.map((p) => ({ ...p, t: p.t / motion.period * v })) } })],
    [{ label: "Phase (s)" }, motion.phase ?? 0, (v) => set({ motion: { ...motion, phase: v } })]];
}

/** Every number of a game, however deep it lies. @param {Encounter} game @returns {Row[]} */
function encounterRows(game) {
  /** @param {unknown} value @param {string} label @param {(value: unknown) => unknown} placed the game's numbers with another value here @returns {Row[]} */
  const rows = (value, label, placed) => {
    if (typeof value === "number" || Array.isArray(value) && typeof value[0] === "number") {
      const encounters = (/** @type {unknown} */ v) => state.level.encounters?.map((e) => e === game ? { ...e, [e.kind]: placed(v) } : e);
      return [[{ label: capital(label.trim().replaceAll("_", " ")), wide: true }, value, (v) => reframe({ encounters: encounters(v) })]];
    }
    if (Array.isArray(value)) return value.flatMap((inner, i) => rows(inner, `${label.replace(/ies$/, "y").replace(/s$/, "")} ${i + 1}`, (v) => placed(value.with(i, v))));
    return Object.entries(value ?? {}).flatMap(([key, inner]) => rows(inner, `${label} ${key}`, (v) => placed({ .../** @type {object} */ (value), [key]: v })));
  };
  return rows(game[game.kind], "", (v) => v);
}

/** @param {Shape} s @param {number | undefined} point @returns {Row[]} */
function shapeRows(s, point) {
  /** @param {Partial<Shape>} fields */
  const set = (fields) => ({ put: [{ ...s, ...fields }] });
  if (point !== undefined && s.points[point]) return pointRows(s.points[point], (p) => set({ points: s.points.with(point, p) }));
  const { effect } = s, { health, fatigue, shapes } = state.level, takeable = s.kind === "item" || s.kind === "target";
  const keys = shapes.filter((k) => k.kind === "item" && k.look !== "coin" || k.kind === "target").map((k) => k.id);
  /** @type {(Row | false | undefined)[]} */
  const rules = [
    effect && [{ label: "Jump +", help: "Added to the jump speed, in px/s" }, effect.jump_speed ?? 0, (v) => set({ effect: { ...effect, jump_speed: v } })],
    effect && [{ label: "Speed +", help: "Added to the running speed, in px/s" }, effect.run_speed ?? 0, (v) => set({ effect: { ...effect, run_speed: v } })],
    effect && [{ label: "Air jumps" }, effect.air_jumps ?? 0, (v) => set({ effect: { ...effect, air_jumps: Math.round(v) } })],
    effect && [{ label: "Gravity ×" }, effect.gravity_scale ?? 1, (v) => set({ effect: { ...effect, gravity_scale: v } })],
    s.kind === "hazard" && health && [{ label: "Damage", help: "0 kills outright" }, s.damage ?? 0, (v) => set({ damage: Math.round(v) })],
    s.kind === "item" && health && [{ label: "Heals" }, s.heals ?? 0, (v) => set({ heals: Math.round(v) })],
    s.kind === "item" && fatigue && [{ label: "Undoes fatigue" }, !!s.restores, (v) => set({ restores: v })],
    s.kind === "door" && [{ label: "Opened by", choices: keys }, s.key ?? "", (v) => set({ key: v })],
    takeable && [{ label: "Required", help: "The goal counts only once this has been taken" }, !!s.required, (v) => set({ required: v })],
    s.kind === "target" && [{ label: "Harmful", help: "Any contact but a landing kills" }, !!s.harmful, (v) => set({ harmful: v })],
  ];
  const game = state.level.encounters?.find((e) => e.id === s.id);
  if (game) return encounterRows(game);
  return [...boxRows(bounds(s.points), (box) => set({ points: fitted(s.points, box) })), ...rules.filter((row) => !!row),
    ...s.look === "ground" || s.ceiling ? [] : motionRows(s, set)];
}

/** @param {Picked} picked @returns {Row[]} */
function rowsOf(picked) {
  const shape = shapeOf(picked), { goals, start } = state.level;
  if (picked.type === "shape" && shape) return shapeRows(shape, picked.point);
  if (picked.type === "goal") return boxRows(goals[picked.index], (box) => reframe({ goals: goals.with(picked.index, box) }));
  return pointRows(start, (p) => reframe({ start: p }));
}

function render() {
  const picked = state.selection, shape = shapeOf(picked);
  if (picked?.type === "pin") return;
  if (!picked || !outlineOf(picked)) return fill(byId("inspector"));
  const name = shape ? state.level.encounters?.find((e) => e.id === shape.id)?.kind ?? nameOf(shape) : picked.type;
  fillPanel(byId("inspector"), picked,
    el("h3", {}, capital(name), el("small", {}, shape?.origin ?? shape?.id),
      shape && el("button", { class: "quiet square", "aria-label": "Duplicate", title: "Duplicate (Ctrl+D)", click: duplicateSelection }, icon("copy")),
      picked.type !== "start" && el("button", { class: "quiet square", "aria-label": "Delete", title: "Delete (Del)", click: removeSelection }, icon("bin"))),
    el("div", { class: "grid" }, ...rowsOf(picked).map(([field, value, edit]) => control(field, value, (typed) => {
      commit({ label: `change the ${name}`, ...edit(/** @type {never} */ (typed)) });
    }).element)));
}

export function startInspector() {
  on(["selection"], render);
  // The panel is made anew, so wait until a tab has moved the focus on.
  on(["level"], () => setTimeout(render));
}
