// The land of a level that is made of tiles, with the colours and patterns of Surefoot's pictures.

import { pathOf } from "./brush.js";
import { anticlockwise, corners } from "./geometry.js";
import { colours, faint } from "./palette.js";

/** @typedef {import("./brush.js").Brush} Brush */
/** A mark is a colour, and a rectangle's left, bottom, width and height in sixteenths of a tile. @typedef {[string, number, number, number, number]} Mark */

const dark = faint(colours.ink, 0.3), dim = faint(colours.ink, 0.12), light = faint(colours.white, 0.12);

/** Each pattern is two tiles square. @type {Record<string, Mark[]>} */
const patterns = {
  soil: [[dim, 2, 3, 4, 2], [light, 11, 9, 3, 2], [dim, 22, 6, 5, 2], [dim, 6, 20, 3, 2], [light, 26, 18, 4, 2], [dim, 16, 26, 4, 2]],
  bricks: [
    [light, 0, 8, 8, 8], [light, 24, 8, 8, 8], [dim, 16, 16, 16, 8],
    ...[0, 8, 16, 24].flatMap((y) => /** @type {Mark[]} */ ([[dark, 0, y, 32, 1], [dark, 15 - y % 16, y, 1, 8], [dark, 31 - y % 16, y, 1, 8]])),
  ],
  stones: [[light, 2, 4, 9, 6], [dark, 3, 3, 8, 1], [light, 18, 10, 11, 7], [dark, 19, 9, 10, 1], [light, 7, 22, 8, 6], [dark, 8, 21, 7, 1], [dim, 23, 25, 5, 3]],
  blocks: [0, 16].flatMap((at) => /** @type {Mark[]} */ ([[dark, 0, at, 32, 1], [dark, at + 15, 0, 1, 32], [light, at, 0, 2, 32], [light, 0, at + 14, 32, 2]])),
  farWall: [[faint(colours.ink, 0.045), 0, 0.5, 15, 7], [faint(colours.white, 0.14), 9, 16.5, 15, 7], [faint(colours.ink, 0.03), 17, 24.5, 15, 7]],
};

/** By the look of a solid: its body, its top and its pattern. @type {Record<string, [string, string, string]>} */
const tilesets = {
  ground: ["#96694a", "#74bf50", "soil"], island: ["#96694a", "#74bf50", "soil"], brick: ["#7b7486", "#b4adc0", "bricks"], rock: ["#5f5b7a", "#8fc9bd", "stones"],
  block: ["#b3a48c", "#e3d9c4", "blocks"], pillar: ["#a9a59f", "#e0ddd6", "blocks"], tower: ["#a39d96", "#e0ddd6", "bricks"],
};

/** @type {Map<string, HTMLCanvasElement>} */
const swatches = new Map();

/** A pattern that repeats every two tiles. @param {Pen} pen @param {string} name @param {number} tile */
function patternOf(pen, name, tile) {
  const side = 128, swatch = swatches.get(name) ?? Object.assign(document.createElement("canvas"), { width: side, height: side });
  if (!swatches.has(name)) {
    const onto = /** @type {Pen} */ (swatch.getContext("2d"));
    onto.scale(side / 32, side / 32);
    for (const [colour, ...box] of patterns[name]) {
      onto.fillStyle = colour;
      onto.fillRect(...box);
    }
    swatches.set(name, swatch);
  }
  const pattern = /** @type {CanvasPattern} */ (pen.createPattern(swatch, "repeat"));
  pattern.setTransform(new DOMMatrix().scale(2 * tile / side));
  return pattern;
}

/** Whether a tile is large enough on the screen for a pattern. @param {Brush} brush @param {number} tile */
function showsDetail(brush, tile) {
  return tile > 9 * brush.dot;
}

/** @param {Brush} brush @param {number} tile */
export function drawFarWall(brush, tile) {
  if (showsDetail(brush, tile)) brush.fill(patternOf(brush.pen, "farWall", 2 * tile), corners(brush.view));
}

/**
 * Draws the solids of each look as one mass, over the outlines of them all, so that only the true surface has an edge.
 * @param {Brush} brush @param {Shape[]} solids @param {number} tile @param {string} usual the look of those that have none
 */
export function drawTiles(brush, solids, tile, usual) {
  const { pen } = brush, outlines = (/** @type {Shape[]} */ shapes) => shapes.map((s) => anticlockwise(s.points));
  brush.stroke("#2b2533", Math.min(0.1 * tile / brush.dot, 3), outlines(solids), { closed: true });
  // A top is what a lowered copy of the land does not cover.
  const lowered = new Path2D();
  lowered.addPath(pathOf(outlines(solids), true), new DOMMatrix().translate(0, -Math.max(tile / 4, 1.5 * brush.dot)));
  const lookOf = (/** @type {Shape} */ { look = "" }) => Object.hasOwn(tilesets, look) ? look : usual;
  for (const look of new Set(solids.map(lookOf))) {
    const [body, top, pattern] = tilesets[look], mass = outlines(solids.filter((s) => lookOf(s) === look));
    brush.fill(top, ...mass);
    pen.save();
    pen.clip(lowered);
    brush.fill(body, ...mass);
    if (showsDetail(brush, tile)) brush.fill(patternOf(pen, pattern, tile), ...mass);
    pen.restore();
  }
}
