import { Brush } from "./brush.js";
import { camera, glide, view } from "./camera.js";
import { byId, oncePerFrame, penFor } from "./dom.js";
import { drawCaptions, drawEditing } from "./draw-editing.js";
import { drawGame } from "./draw-games.js";
import { drawLevel, drawOutside, drawSky } from "./draw-level.js";
import { drawFills, drawProofBehind, drawProofInFront } from "./draw-proof.js";
import { drawPlayer } from "./draw-things.js";
import { bodyAt } from "./geometry.js";
import { colours, faint } from "./palette.js";
import { drawPlan } from "./pins.js";
import { emit, on, state } from "./state.js";

export const canvas = /** @type {HTMLCanvasElement} */ (byId("view"));
let lastDrawn = 0;

/** Returns a brush that shows a rectangle of a level across a whole canvas. @param {HTMLCanvasElement} onto @param {Rect} shown */
export function brushFor(onto, shown) {
  const pen = penFor(onto), zoom = onto.clientWidth / (shown.x1 - shown.x0);
  pen.transform(zoom, 0, 0, -zoom, -shown.x0 * zoom, shown.y1 * zoom);
  return new Brush(pen, 1 / zoom, shown);
}

function draw() {
  glide(Math.min(performance.now() - lastDrawn, 50) / 1000);
  lastDrawn = performance.now();
  const brush = brushFor(canvas, view()), { level, run, outline: { player } } = state, byHand = run?.timing === "";
  drawSky(brush, level);
  if (!byHand) drawProofBehind(brush);
  drawLevel(brush, level, player.height, run);
  drawFills(brush);
  drawOutside(brush, level);
  if (!run) drawEditing(brush);
  if (!byHand) drawProofInFront(brush);
  if (!run) drawPlan(brush);
  drawCaptions(brush);
  if (run?.frame) {
    const hurt = run.frame.outcome === "died" || run.frame.immune && run.frame.clock % 10 < 5;
    brush.stroke(faint(colours.ink, 0.55), 2.2, [run.trail], { dashes: [0.1, 6] });
    drawPlayer(brush, bodyAt(player, run.frame.at), run.facing, hurt ? "#ffb3a7" : colours.white);
  } else {
    drawPlayer(brush, bodyAt(player, level.start));
  }
  if (run?.frame?.game) drawGame(brush, run.frame.game, byHand);
  byId("zoom").textContent = `${Math.round(100 * camera.zoom)}%`;
}

export function startView() {
  const measure = () => Object.assign(camera, { width: canvas.clientWidth || 1, height: canvas.clientHeight || 1 });
  measure();
  new ResizeObserver(() => {
    measure();
    emit("view");
  }).observe(canvas);
  on(["level", "outline", "report", "selection", "tool", "run", "view"], oncePerFrame(draw));
}
