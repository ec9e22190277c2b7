// The strip under the view, with how tight each challenge is, and the map. Under a long level's map each
// bar stands at its challenge. Any other route may double back, so its bars stand in its order.

import { Brush, rounded } from "./brush.js";
import { camera, moveTo, view } from "./camera.js";
import { byId, oncePerFrame, penFor } from "./dom.js";
import { clamp, corners, grown, holds } from "./geometry.js";
import { drawMap, isLong, onMap } from "./map.js";
import { colours, faint, heat, tightness } from "./palette.js";
import { openLeg } from "./route.js";
import { challenges, isBroken, legsAreStale, on, state, tagPoint } from "./state.js";

const canvas = /** @type {HTMLCanvasElement} */ (byId("timeline")), inset = /** @type {HTMLCanvasElement} */ (byId("inset"));

/** The part of a canvas that the map fills. @param {HTMLCanvasElement} of @returns {Rect} */
function mapOn(of) {
  const share = of === inset ? 1 : isLong(state.level) ? 0.52 : 0;
  return { x0: 0, y0: 0, x1: of.clientWidth, y1: Math.round(of.clientHeight * share) };
}

/** Each challenge's place in the strip. */
function bars() {
  return challenges().map((entry, i, all) => ({ ...entry, x: isLong(state.level) ? onMap(mapOn(canvas), tagPoint(entry.leg)).x : (i + 0.5) / all.length * canvas.clientWidth }));
}

/** @param {Brush} brush */
function drawStrip(brush) {
  const { pen } = brush, floor = canvas.clientHeight - 2, tallest = floor - mapOn(canvas).y1 - 7, all = bars();
  const step = canvas.clientWidth / all.length, half = clamp(step / (isLong(state.level) ? 5 : 3.5), 0.5, 8);
  const inView = isLong(state.level) ? [] : all.filter(({ leg }) => holds(view(), tagPoint(leg)));
  brush.fill(faint(colours.white, 0.09), ...inView.map(({ x }) => corners({ x0: x - step / 2, y0: 0, x1: x + step / 2, y1: floor })));
  brush.stroke("#2a323f", 1, [[{ x: 0, y: floor }, { x: canvas.clientWidth, y: floor }]]);
  brush.stroke("#3d4756", 1, [[{ x: 0, y: floor - tallest }, { x: canvas.clientWidth, y: floor - tallest }]], { dashes: [2, 5] });
  pen.font = `500 11px ${getComputedStyle(canvas).fontFamily}`;
  pen.fillStyle = "#9ca8b9";
  if (!all.length && state.report) pen.fillText(legsAreStale() ? "There is no witness to measure." : "The witness needs no jump.", 8, floor - tallest / 2 + 4);
  for (const { leg, index, x } of all) {
    const tight = isBroken(leg) ? 1 : leg.window_ticks ? tightness(leg.window_ticks, Number(state.outline.settings["proof.slack"])) : 0;
    const colour = isBroken(leg) ? "#ff6b5e" : legsAreStale() || !tight ? "#566174" : heat(tight);
    const bar = { x0: x - half, y0: floor - Math.max(tight * tallest, 3), x1: x + half, y1: floor };
    brush.fill(colour, rounded(bar, 2));
    if (state.selection?.type === "leg" && state.selection.index === index) brush.stroke(colours.white, 1.5, [rounded(grown(bar, 1), 3)], { closed: true });
    pen.fillStyle = "#aab4c3";
    const hasRoom = !all.some((other) => other.index !== index && other.x >= x && other.x - x <= 2 * half + 22);
    if (tight && !legsAreStale() && hasRoom) pen.fillText(String(Math.floor(leg.window_ticks)), x + half + 4, floor - 3);
  }
}

/** @param {HTMLCanvasElement} onto */
function cleared(onto) {
  const pen = penFor(onto);
  pen.clearRect(0, 0, onto.clientWidth, onto.clientHeight);
  return new Brush(pen, 1, { x0: 0, y0: 0, x1: onto.clientWidth, y1: onto.clientHeight });
}

function draw() {
  const { level } = state, strip = cleared(canvas), shown = view();
  drawStrip(strip);
  inset.hidden = isLong(level) || shown.x1 - shown.x0 >= level.width && shown.y1 - shown.y0 >= level.height;
  if (isLong(level)) drawMap(strip, mapOn(canvas));
  if (inset.hidden) return;
  const zoom = Math.min(Math.min(camera.width / 4, 200) / level.width, camera.height / 2.5 / level.height);
  Object.assign(inset.style, { width: `${Math.round(Math.max(level.width * zoom, 24))}px`, height: `${Math.round(level.height * zoom)}px` });
  drawMap(cleared(inset), mapOn(inset));
}

/** @param {HTMLCanvasElement} over @param {PointerEvent} event */
function scrub(over, { offsetX, offsetY }) {
  const { width, height } = state.level, map = mapOn(over), isAllInView = over === canvas && camera.height / camera.zoom > 0.7 * height;
  if (map.y1) moveTo(offsetX / map.x1 * width, isAllInView ? camera.y : (1 - clamp(offsetY / map.y1, 0, 1)) * height);
}

export function startTimeline() {
  on(["level"], () => document.body.classList.toggle("long", isLong(state.level)));
  on(["level", "report", "selection", "view"], oncePerFrame(draw));
  for (const map of [canvas, inset]) {
    map.onpointermove = (event) => map.hasPointerCapture(event.pointerId) && scrub(map, event);
    map.onpointerdown = (event) => {
      const nearest = bars().sort((a, b) => Math.abs(a.x - event.offsetX) - Math.abs(b.x - event.offsetX))[0];
      if (event.offsetY > mapOn(map).y1 && nearest && !legsAreStale()) return openLeg(nearest.index);
      map.setPointerCapture(event.pointerId);
      scrub(map, event);
    };
  }
}
