// The strip under the view: a minimap, and below it how tight each challenge is. A tall level lies on its side.

import { Brush, rounded } from "./brush.js";
import { camera, moveTo, view } from "./camera.js";
import { byId, oncePerFrame, penFor } from "./dom.js";
import { anticlockwise, bounds, centre, clamp, corners, grown, isTerrain } from "./geometry.js";
import { colours, faint, heat, tightness } from "./palette.js";
import { openLeg } from "./route.js";
import { challenges, isBroken, legsAreStale, on, state, tagPoint } from "./state.js";

const canvas = /** @type {HTMLCanvasElement} */ (byId("timeline"));
const inks = { solid: "#7f8b9c", one_way: colours.timber, ladder: colours.timber, hazard: "#ff8f4d", target: "#e58bc4", item: colours.yellow, door: colours.orange, zone: "#4cc9a033" };

function mapHeight() {
  return Math.round(canvas.clientHeight * 0.52);
}

function isTall() {
  return state.level.height > state.level.width;
}

/** @param {Point} p @returns {Point} */
function onMap({ x, y }) {
  const across = x / state.level.width, up = y / state.level.height;
  return { x: (isTall() ? up : across) * canvas.clientWidth, y: (isTall() ? across : 1 - up) * mapHeight() };
}

/** @param {Brush} brush */
function drawMap(brush) {
  const { level, report, run } = state, map = { x0: 0, y0: 0, x1: canvas.clientWidth, y1: mapHeight() };
  /** @param {Point[]} points @param {number} least */
  const speck = (points, least) => corners(grown(bounds(points.map(onMap)), least));
  brush.inside([rounded(map, 6)], () => {
    brush.fill("#1b212b", corners(map));
    brush.fill("#3d4756", ...level.shapes.filter(isTerrain).map((s) => anticlockwise(s.points.map(onMap))));
    for (const s of level.shapes) {
      if (!isTerrain(s)) brush.fill(inks[s.kind], s.kind === "item" ? speck([centre(bounds(s.points))], s.look === "coin" ? 1 : 2) : speck(s.points, 0.5));
    }
    brush.fill("#4cc9a0", ...level.goals.map((goal) => speck(corners(goal), 1)));
    brush.fill(colours.white, speck([run?.frame?.at ?? level.start], 2.5));
    for (const finding of report?.findings ?? []) brush.outlined(finding.kind === "blocked" ? "#ff6b5e" : "#f2c14e", colours.chrome, rounded(bounds(speck([finding], 4)), 4));
  });
  const shown = bounds(corners(view()).map(onMap));
  const frame = { x0: clamp(shown.x0, 1, map.x1 - 5), y0: clamp(shown.y0, 1, map.y1 - 5), x1: clamp(shown.x1, 5, map.x1 - 1), y1: clamp(shown.y1, 5, map.y1 - 1) };
  brush.outlined(faint(colours.white, 0.08), "#dfe6f0", rounded(frame, 4), 1.4);
}

/** Each challenge's place in the strip. */
function bars() {
  return challenges().map((entry) => ({ ...entry, x: onMap(tagPoint(entry.leg)).x }));
}

/** @param {Brush} brush */
function drawStrip(brush) {
  const { pen } = brush, floor = canvas.clientHeight - 2, tallest = floor - mapHeight() - 7, all = bars();
  const half = clamp(canvas.clientWidth / all.length / 5, 1.5, 8);
  brush.stroke("#2a323f", 1, [[{ x: 0, y: floor }, { x: canvas.clientWidth, y: floor }]]);
  brush.stroke("#3d4756", 1, [[{ x: 0, y: floor - tallest }, { x: canvas.clientWidth, y: floor - tallest }]], { dashes: [2, 5] });
  pen.font = `500 11px ${getComputedStyle(canvas).fontFamily}`;
  pen.fillStyle = "#9ca8b9";
  if (!all.length && state.report) pen.fillText(legsAreStale() ? "There is no witness to measure." : "The witness needs no jump.", 8, floor - tallest / 2 + 4);
  all.forEach(({ leg, index, x }, i) => {
    const tight = isBroken(leg) ? 1 : leg.window_ticks ? tightness(leg.window_ticks, Number(state.outline.settings["proof.slack"])) : 0;
    const colour = isBroken(leg) ? "#ff6b5e" : legsAreStale() || !tight ? "#566174" : heat(tight);
    const bar = { x0: x - half, y0: floor - Math.max(tight * tallest, 3), x1: x + half, y1: floor };
    brush.fill(colour, rounded(bar, 2));
    if (state.selection?.type === "leg" && state.selection.index === index) brush.stroke(colours.white, 1.5, [rounded(grown(bar, 1), 3)], { closed: true });
    pen.fillStyle = "#aab4c3";
    if (tight && !legsAreStale() && (all[i + 1]?.x ?? Infinity) - x > 2 * half + 22) pen.fillText(String(Math.floor(leg.window_ticks)), x + half + 4, floor - 3);
  });
}

function draw() {
  const pen = penFor(canvas), brush = new Brush(pen, 1, { x0: 0, y0: 0, x1: canvas.clientWidth, y1: canvas.clientHeight });
  pen.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  drawMap(brush);
  drawStrip(brush);
}

/** @param {PointerEvent} event */
function scrub({ offsetX, offsetY }) {
  const along = offsetX / canvas.clientWidth, down = clamp(offsetY / mapHeight(), 0, 1), { width, height } = state.level;
  if (isTall()) moveTo(camera.width / camera.zoom > width ? camera.x : down * width, along * height);
  else moveTo(along * width, camera.height / camera.zoom > 0.7 * height ? camera.y : (1 - down) * height);
}

export function startTimeline() {
  on(["level", "report", "selection", "view"], oncePerFrame(draw));
  canvas.onpointermove = (event) => canvas.hasPointerCapture(event.pointerId) && scrub(event);
  canvas.onpointerdown = (event) => {
    const nearest = bars().sort((a, b) => Math.abs(a.x - event.offsetX) - Math.abs(b.x - event.offsetX))[0];
    if (event.offsetY > mapHeight() && nearest && !legsAreStale()) return openLeg(nearest.index);
    canvas.setPointerCapture(event.pointerId);
    scrub(event);
  };
}
