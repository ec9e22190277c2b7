// The small map of the whole level. A long level has it in the strip, and any other in a corner of the view.

import { rounded } from "./brush.js";
import { view } from "./camera.js";
import { anticlockwise, bounds, centre, clamp, corners, grown, isTerrain } from "./geometry.js";
import { colours, faint, lockColours } from "./palette.js";
import { state } from "./state.js";

const inks = { solid: "#7f8b9c", one_way: colours.timber, ladder: colours.timber, hazard: "#ff8f4d", target: "#e58bc4", item: colours.yellow, door: colours.orange, zone: "#4cc9a033" };

/** Whether a level is so long and low that it makes sense stretched along a strip. @param {Level} level */
export function isLong({ width, height }) {
  return width >= 3.5 * height;
}

/** Where a point of the level is on a map, whose y axis points down. @param {Rect} map @param {Point} p @returns {Point} */
export function onMap(map, { x, y }) {
  return { x: x / state.level.width * map.x1, y: (1 - y / state.level.height) * map.y1 };
}

/** @param {import("./brush.js").Brush} brush @param {Rect} map */
export function drawMap(brush, map) {
  const { level, report, run } = state, locks = lockColours(level), place = (/** @type {Point} */ p) => onMap(map, p);
  /** @param {Point[]} points @param {number} least */
  const speck = (points, least) => corners(grown(bounds(points.map(place)), least));
  brush.inside([rounded(map, 6)], () => {
    brush.fill("#1b212b", corners(map));
    brush.fill(isLong(level) ? "#3d4756" : "#566174", ...level.shapes.filter(isTerrain).map((s) => anticlockwise(s.points.map(place))));
    for (const s of level.shapes) {
      if (isTerrain(s) || run?.taken.has(s.key ?? s.id)) continue;
      const size = s.look === "coin" ? isLong(level) ? 1 : 0.5 : 2;
      brush.fill(locks.get(s.key ?? s.id) ?? inks[s.kind], s.kind === "item" ? speck([centre(bounds(s.points))], size) : speck(s.points, s.kind === "door" ? 1 : 0.4));
    }
    brush.fill("#4cc9a0", ...level.goals.map((goal) => speck(corners(goal), 1)));
    brush.fill(colours.white, speck([run?.frame?.at ?? level.start], 2.5));
    for (const finding of report?.findings ?? []) brush.outlined(finding.kind === "blocked" ? "#ff6b5e" : "#f2c14e", colours.chrome, rounded(bounds(speck([finding], 4)), 4));
  });
  const shown = bounds(corners(view()).map(place));
  const frame = { x0: clamp(shown.x0, 1, map.x1 - 5), y0: clamp(shown.y0, 1, map.y1 - 5), x1: clamp(shown.x1, 5, map.x1 - 1), y1: clamp(shown.y1, 5, map.y1 - 1) };
  brush.outlined(faint(colours.white, 0.08), "#dfe6f0", rounded(frame, 4), 1.4);
}
