import { pathOf, raised } from "./brush.js";
import { drawGoal, drawThing, drawTrack } from "./draw-things.js";
import { drawFarWall, drawTiles } from "./draw-tiles.js";
import { anticlockwise, bounds, centre, corners, encloses, holds, isTerrain, meet, plus, tileOf } from "./geometry.js";
import { colours, faint, lockColours, themeOf } from "./palette.js";

/** @typedef {import("./brush.js").Brush} Brush */
/** @typedef {import("./palette.js").Theme} Theme */

/** @param {Brush} brush @param {Level} level */
export function drawSky(brush, level) {
  const { view, pen } = brush, theme = themeOf(level), height = view.y1 - view.y0;
  const air = pen.createLinearGradient(0, view.y1, 0, view.y0);
  air.addColorStop(0, theme.high);
  air.addColorStop(0.8, theme.low);
  brush.fill(theme.indoors ? theme.low : air, corners(view));
  if (theme.indoors === "brick") drawFarWall(brush, level.tile_size ?? 32);
  if (theme.indoors) return;
  // Far hills move more slowly than the view.
  for (const [depth, top] of [[0.25, 0.6], [0.45, 0.46]]) {
    const ridge = Array.from({ length: 97 }, (_, i) => {
      const x = view.x0 + (view.x1 - view.x0) * i / 96, phase = (x - view.x0 * (1 - depth)) / height * 4 + depth * 40;
      return { x, y: view.y0 + height * (top + 0.05 * Math.sin(phase) + 0.025 * Math.sin(phase * 2.3 + 1)) };
    });
    brush.fill(faint(theme.distant, 0.1), [...ridge, { x: view.x1, y: view.y0 }, { x: view.x0, y: view.y0 }]);
  }
}

/** Dims what is beside and below the level, and above one that is indoors, and fills in what is above a cave. @param {Brush} brush @param {Level} level */
export function drawOutside(brush, level) {
  const { view } = brush, { width, height } = level;
  if (level.shapes.some((s) => s.ceiling)) brush.fill(themeOf(level).earth, corners({ ...view, y0: Math.min(height - brush.dot, view.y1) }));
  brush.fill(faint(colours.chrome, 0.82), ...[
    { ...view, x1: Math.max(0, view.x0) }, { ...view, x0: Math.min(width, view.x1) }, { ...view, y1: Math.max(0, view.y0) },
    { ...view, y0: themeOf(level).indoors ? Math.min(height, view.y1) : view.y1 },
  ].map((r) => anticlockwise(corners(r))));
}

/**
 * Fills the land as one mass, so that no seam shows between tiles. A stratum is the part that a lowered copy does not cover.
 * @param {Brush} brush @param {Theme} theme @param {Shape[]} land @param {number} grain the depth of the grass
 */
function drawLand(brush, theme, land, grain) {
  const { pen } = brush, ground = land.filter((s) => !s.ceiling).map((s) => anticlockwise(s.points));
  const mass = pathOf(ground, true);
  brush.stroke(theme.earth, 2, ground.filter((points) => points.length === 2));
  pen.save();
  for (const [colour, depth] of /** @type {const} */ ([[theme.lit, 0], [theme.soil, grain], [theme.earth, 3.5 * grain]])) {
    pen.translate(0, -depth);
    pen.fillStyle = colour;
    pen.fill(mass);
    pen.clip(mass);
  }
  pen.restore();
  for (const { points } of land.filter((s) => s.ceiling)) {
    brush.fill(theme.soil, points);
    brush.inside([points], () => brush.fill(theme.earth, raised(points, 1.6 * grain)));
  }
}

/** Whether spikes have a solid just over them, and none just under. @param {Shape} spikes @param {Shape[]} solids */
function hangs({ look, points }, solids) {
  if (look !== "spikes" || points.length !== 4) return false;
  /** @param {Point[]} side @param {number} beyond */
  const isBacked = (side, beyond) => {
    const p = plus(centre(bounds(side)), { x: 0, y: beyond });
    return solids.some((s) => holds(bounds(s.points), p) && encloses(s.points, p));
  };
  return isBacked(points.slice(2), 1) && !isBacked(points.slice(0, 2), -1);
}

/** @param {Brush} brush @param {Level} level @param {number} size the player's height @param {Run} [run] */
export function drawLevel(brush, level, size, run) {
  const theme = themeOf(level), reach = { ...brush.view, y1: brush.view.y1 + size };
  const shapes = level.shapes.filter((s) => !run?.taken.has(s.id) && !(s.key && run?.taken.has(s.key)) && (s.motion || s.roams || meet(bounds(s.points), reach)));
  const solids = shapes.filter((s) => s.kind === "solid" && !s.motion), tile = tileOf(level), locks = lockColours(level);
  const land = new Set(tile ? solids : solids.filter(isTerrain));
  /** @param {Kind[]} kinds */
  const draw = (...kinds) => {
    for (const shape of shapes.filter((s) => kinds.includes(s.kind) && !land.has(s))) {
      const by = run?.moved.get(shape.id);
      drawTrack(brush, shape);
      drawThing(brush, by ? { ...shape, points: shape.points.map((p) => plus(p, by)) } : shape, { theme, lock: locks.get(shape.key ?? shape.id), hangs: hangs(shape, solids) });
    }
  };
  // What is sunk into the land is hidden by it.
  draw("zone");
  draw("solid", "one_way", "door");
  if (tile) drawTiles(brush, solids, tile.y, theme.indoors ?? "ground");
  else drawLand(brush, theme, [...land], Math.max(size / 5, 1.5 * brush.dot));
  draw("ladder", "hazard");
  for (const goal of level.goals) drawGoal(brush, { ...goal, y0: Math.min(Math.max(goal.y0, 0), goal.y1) }, size);
  draw("item", "target");
}
