// How each kind of shape looks. A look counts only where it agrees with the rules, so that nothing deadly looks safe.

import { oval, part, raised, ribbon, rounded, within } from "./brush.js";
import { anticlockwise, between, bounds, centre, clamp, corners, distance, plus, sides } from "./geometry.js";
import { colours, faint } from "./palette.js";

/** @typedef {import("./brush.js").Brush} Brush */
/** @typedef {import("./palette.js").Theme} Theme */

/** How a thing is to be drawn where it is: the colour of its lock, and whether it hangs from a ceiling. @typedef {{theme: Theme, lock?: string, hangs?: boolean}} Setting */

const { white, ink, vermilion, rust, purple, wood } = colours;

/** What a shape is called. @param {Shape} s */
export function nameOf(s) {
  switch (s.kind) {
    case "solid": return s.motion ? "moving block" : s.ceiling ? "ceiling" : ["block", "pillar", "island", "tower", "beam", "brick", "rock"].find((look) => look === s.look) ?? "ground";
    case "one_way": return s.motion ? "moving platform" : "platform";
    case "hazard": return s.roams ? s.look === "pursuer" ? "pursuer" : "guard" : ["spikes", "lava", "saw", "ball", "fire", "crusher"].find((look) => look === s.look) ?? "hazard";
    case "target": return s.harmful ? "enemy" : s.look === "jewel" || s.look === "switch" ? s.look : "target";
    case "item": return s.look === "console" ? "console" : s.effect ? "power-up" : s.heals ? "health pack" : s.restores ? "refresher" : ["key", "gem", "relic"].find((look) => look === s.look) ?? "coin";
    default: return s.kind;
  }
}

/** @type {Record<string, (brush: Brush, box: Rect, shape: Shape, setting: Setting) => void>} */
const looks = {
  platform(brush, box, { points, motion }) {
    const tops = sides(anticlockwise(points)).filter(([a, b]) => a.x > b.x);
    brush.fill(faint(colours.timber, 0.45), points);
    brush.fill(motion ? colours.sky : colours.timber, ...tops.map((top) => ribbon(top, raised(top, -clamp((box.y1 - box.y0) * 0.6, 3 * brush.dot, 6)))));
    brush.stroke(motion ? colours.blue : wood, 1.8, tops);
  },
  ladder(brush, box) {
    const rungs = clamp(Math.round((box.y1 - box.y0) / Math.max((box.x1 - box.x0) / 2.5, 4 * brush.dot)), 1, 400);
    brush.stroke(wood, 2, [within(box, 0.15, 0, 0.15, 1), within(box, 0.85, 0, 0.85, 1),
      ...Array.from({ length: rungs }, (_, i) => within(box, 0.15, (i + 0.5) / rungs, 0.85, (i + 0.5) / rungs))]);
  },
  spikes(brush, box, shape, setting) {
    const { points } = shape, [a, b, c, d] = setting.hangs ? points.toReversed() : points;
    if (points.length !== 4 || points[0].x >= points[1].x || points[0].y >= points[3].y) return looks.hazard(brush, box, shape, setting);
    const teeth = clamp(Math.round(distance(a, b) / (0.75 * distance(a, d))), 1, 400);
    brush.outlined(vermilion, rust, [a, ...Array.from({ length: teeth }, (_, i) => [between(d, c, (i + 0.5) / teeth), between(a, b, (i + 1) / teeth)]).flat()], 0.8);
  },
  lava(brush, _, { points }) {
    brush.fill(colours.yellow, points);
    brush.inside([points], () => brush.fill(vermilion, raised(points, -3 * brush.dot)));
  },
  hazard(brush, box, { points, damage }) {
    const height = box.y1 - box.y0, step = Math.max(9 * brush.dot, (box.x1 - box.x0 + height) / 300), stripes = /** @type {Line[]} */ ([]);
    for (let x = box.x0 - height; x < box.x1; x += step) stripes.push([{ x, y: box.y0 }, { x: x + height, y: box.y1 }]);
    brush.outlined(damage ? colours.orange : vermilion, rust, points);
    brush.inside([points], () => brush.stroke(faint(rust, 0.55), 3, stripes));
  },
  saw(brush, box) {
    const middle = centre(box);
    brush.outlined(vermilion, rust, oval(box).map((p, i) => between(middle, p, i % 2 ? 0.78 : 1.08)));
    brush.fill(white, oval(part(box, 0.38, 0.38, 0.62, 0.62)));
  },
  ball: (brush, box) => brush.outlined(vermilion, rust, oval(box)),
  enemy(brush, box) {
    const size = Math.min(box.x1 - box.x0, 1.15 * (box.y1 - box.y0)), { x } = centre(box);
    const face = { x0: x - size / 2, y0: box.y1 - size / 1.15, x1: x + size / 2, y1: box.y1 };
    brush.outlined(vermilion, rust, [...within(box, 0, 0, 1, 0), ...rounded(box, 0.42 * size).slice(10)]);
    brush.fill(white, within(face, 0.16, 0.72, 0.18, 0.38, 0.44, 0.38, 0.44, 0.58), within(face, 0.84, 0.72, 0.82, 0.38, 0.56, 0.38, 0.56, 0.58));
    brush.fill(ink, within(face, 0.27, 0.6, 0.27, 0.4, 0.39, 0.4, 0.39, 0.58), within(face, 0.61, 0.58, 0.61, 0.4, 0.73, 0.4, 0.73, 0.6));
  },
  guard(brush, box) {
    brush.outlined(rust, ink, within(box, 0, 0, 1, 0, 1, 0.75, 0.85, 1, 0.68, 0.78, 0.5, 1, 0.32, 0.78, 0.15, 1, 0, 0.75));
    brush.fill(colours.yellow, corners(part(box, 0.18, 0.45, 0.42, 0.58)), corners(part(box, 0.58, 0.45, 0.82, 0.58)));
  },
  pursuer(brush, box) {
    const teeth = clamp(Math.round((box.y1 - box.y0) / 24), 1, 200);
    brush.outlined(faint(rust, 0.85), ink, [...within(box, 0, 1, 0, 0), ...Array.from({ length: 2 * teeth + 1 }, (_, i) => within(box, i % 2 ? 1 : 0.7, i / teeth / 2)[0])]);
  },
  jewel(brush, box) {
    brush.outlined(purple, ink, within(box, 0.5, 0, 1, 0.66, 0.78, 1, 0.22, 1, 0, 0.66));
    brush.fill(faint(white, 0.5), within(box, 0.04, 0.66, 0.96, 0.66, 0.76, 0.96, 0.24, 0.96));
  },
  target(brush, box) {
    brush.outlined(purple, ink, rounded(box, 3 * brush.dot));
    brush.fill(white, within(box, 0.25, 0.7, 0.5, 0.25, 0.75, 0.7));
  },
  coin(brush, box) {
    brush.outlined(colours.yellow, "#9a6a00", oval(box));
    brush.stroke(faint(white, 0.8), 1.2, [within(box, 0.5, 0.33, 0.5, 0.67)]);
  },
  gem(brush, box) {
    brush.outlined(colours.sky, "#004a75", within(box, 0.5, 0, 1, 0.5, 0.5, 1, 0, 0.5));
    brush.fill(faint(white, 0.6), within(box, 0.5, 0.5, 0.5, 0.92, 0.08, 0.5));
  },
  relic(brush, box) {
    brush.outlined(colours.yellow, "#9a6a00", within(box, 0.5, 1, 0.62, 0.63, 1, 0.62, 0.7, 0.38, 0.81, 0, 0.5, 0.23, 0.19, 0, 0.3, 0.38, 0, 0.62, 0.38, 0.63));
  },
  console(brush, box) {
    brush.outlined(colours.slate, ink, within(box, 0.25, 0, 0.75, 0, 0.65, 0.5, 0.35, 0.5));
    brush.outlined(ink, ink, rounded(part(box, 0, 0.45, 1, 1), 3 * brush.dot));
    brush.fill("#4cc9a0", corners(part(box, 0.15, 0.55, 0.85, 0.9)));
  },
  fire(brush, box) {
    const flames = clamp(Math.round((box.x1 - box.x0) / (box.y1 - box.y0) * 2), 2, 100);
    const tongues = Array.from({ length: 2 * flames + 1 }, (_, i) => [1 - i / flames / 2, i % 2 ? 1 - i % 3 * 0.1 : 0.45]).flat();
    brush.outlined(vermilion, rust, within(box, 0, 0, 1, 0, ...tongues), 1);
    brush.fill(colours.yellow, within(part(box, 0.03, 0, 0.97, 0.5), 0, 0, 1, 0, ...tongues));
  },
  "power-up"(brush, box) {
    brush.outlined(colours.green, ink, oval(box));
    brush.fill(white, within(box, 0.5, 0.82, 0.22, 0.48, 0.41, 0.48, 0.41, 0.2, 0.59, 0.2, 0.59, 0.48, 0.78, 0.48));
  },
  "health pack"(brush, box) {
    brush.outlined(white, ink, rounded(box, 3 * brush.dot));
    brush.fill(colours.green, corners(part(box, 0.2, 0.4, 0.8, 0.6)), corners(part(box, 0.4, 0.2, 0.6, 0.8)));
  },
  refresher(brush, box) {
    brush.outlined(colours.blue, ink, oval(box));
    brush.fill(colours.yellow, within(box, 0.6, 0.88, 0.28, 0.45, 0.48, 0.45, 0.4, 0.12, 0.72, 0.55, 0.52, 0.55));
  },
  key(brush, box, _, { lock = colours.orange }) {
    brush.outlined(lock, ink, within(box, 0.4, 0.58, 1, 0.58, 1, 0.2, 0.86, 0.2, 0.86, 0.42, 0.76, 0.42, 0.76, 0.25, 0.64, 0.25, 0.64, 0.42, 0.4, 0.42), 1);
    brush.outlined(lock, ink, oval(part(box, 0, 0.22, 0.52, 0.78)), 1);
    brush.fill(white, oval(part(box, 0.16, 0.4, 0.34, 0.6)));
  },
  door(brush, box, _, { lock = colours.orange }) {
    const size = Math.min(box.x1 - box.x0, box.y1 - box.y0) / 4, { x } = centre(box), y = Math.min(centre(box).y, box.y0 + 8 * size);
    const hole = { x0: x - size, y0: y - 1.5 * size, x1: x + size, y1: y + 1.5 * size };
    brush.outlined(lock, ink, corners(box), 2);
    brush.fill(ink, oval(part(hole, 0, 0.35, 1, 1)), within(hole, 0.15, 0, 0.85, 0, 0.5, 0.7));
  },
  zone(brush, box) {
    brush.fill(faint(colours.green, 0.13), corners(box));
    brush.stroke(faint(colours.green, 0.7), 1.2, [corners(box)], { closed: true, dashes: [2, 4] });
  },
  block(brush, box, { points, motion }, { theme }) {
    const course = Math.max(14 * brush.dot, 14), joints = /** @type {Line[]} */ ([]);
    for (let y = box.y1, row = 0; y > box.y0 && joints.length < 600; y -= course, row++) {
      joints.push([{ x: box.x0, y }, { x: box.x1, y }]);
      for (let x = box.x0 + course * (1 + row % 2); x < box.x1 && joints.length < 600; x += 2 * course) joints.push([{ x, y }, { x, y: y - course }]);
    }
    brush.fill(motion ? colours.sky : theme.stone, points);
    brush.inside([points], () => brush.stroke(faint(ink, 0.2), 1, joints));
    brush.stroke(theme.earth, 1.4, [points], { closed: true });
  },
};

/** @param {Brush} brush @param {Shape} shape @param {Setting} setting */
export function drawThing(brush, shape, setting) {
  const fallback = shape.kind === "one_way" ? looks.platform : shape.kind === "target" ? looks.target : shape.kind === "hazard" ? looks.hazard : looks.block;
  (looks[nameOf(shape)] ?? fallback)(brush, bounds(shape.points), shape, setting);
}

/** Shows where a thing moves. @param {Brush} brush @param {Shape} shape */
export function drawTrack(brush, { points, motion, roams, look }) {
  const box = bounds(points), middle = centre(box);
  const stops = motion?.path ?? (roams && look !== "pursuer" ? [{ x: -roams.left, y: 0 }, { x: roams.right, y: 0 }] : []);
  if (stops.length < 2) return;
  const colour = faint(roams ? rust : ink, 0.45), track = stops.map((by) => plus(middle, by));
  brush.stroke(colour, 1.4, [track], { closed: stops.length > 2, dashes: [1, 5] });
  if (stops.length <= 6) brush.stroke(colour, 1, stops.map((by) => corners(box).map((p) => plus(p, by))), { closed: true, dashes: [3, 3] });
}

/** @param {Brush} brush @param {Rect} box @param {number} size */
export function drawGoal(brush, box, size) {
  const height = Math.min(Math.max(box.y1 - box.y0, size) * 0.9, 1.8 * size), x = centre(box).x - 0.25 * height;
  const flag = { x0: x, y0: box.y0 + 0.6 * height, x1: x + 0.54 * height, y1: box.y0 + height };
  brush.fill(faint(colours.green, 0.14), corners(box));
  brush.stroke(faint(colours.green, 0.8), 1.2, [corners(box)], { closed: true, dashes: [4, 4] });
  brush.outlined(white, ink, corners(flag));
  brush.fill(ink, ...[[0, 0], [2, 0], [1, 1], [3, 1], [0, 2], [2, 2]].map(([u, v]) => corners(part(flag, u / 4, v / 3, (u + 1) / 4, (v + 1) / 3))));
  brush.stroke(ink, 2, [[{ x, y: box.y0 }, { x, y: flag.y1 }]]);
}

/** @param {Brush} brush @param {Rect} box */
export function drawPlayer(brush, box, facing = 1, colour = white) {
  const width = box.x1 - box.x0;
  brush.outlined(colour, ink, rounded(box, width / 4), 1.6);
  brush.fill(colours.blue, rounded(part(box, 0.5 - 0.15 * facing, 0.56, 0.5 + 0.42 * facing, 0.8), width / 8));
}
