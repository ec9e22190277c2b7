import { oval, rounded } from "./brush.js";
import { drawGoal, drawThing, nameOf } from "./draw-things.js";
import { bounds, centre, corners, grown, meet, plus, sides } from "./geometry.js";
import { colours, faint, themeOf } from "./palette.js";
import { outlineOf } from "./pick.js";
import { shapeOf, state } from "./state.js";

/** @typedef {import("./brush.js").Brush} Brush */

const effectNames = { jump_speed: "jump", run_speed: "speed", air_jumps: "air jump" };

/** What a thing does, where its look cannot say. @param {Shape} shape */
function caption({ effect = {}, damage, heals }) {
  const boosts = Object.entries(effectNames).flatMap(([key, name]) => {
    const by = effect[/** @type {keyof Effect} */ (key)];
    return by ? [`${name} ${by > 0 ? "+" : ""}${Math.round(by)}`] : [];
  });
  return [...boosts, effect.gravity_scale && `gravity ×${effect.gravity_scale}`, damage && `−${damage} health`, heals && `+${heals} health`].filter(Boolean).join(", ");
}

/** @param {Brush} brush */
export function drawCaptions(brush) {
  for (const { id, kind, room } of state.level.encounters ?? []) {
    if (!meet(room, brush.view) || state.run?.taken.has(id)) continue;
    brush.stroke(faint(colours.green, 0.6), 1.2, [rounded(room, 6 * brush.dot)], { closed: true, dashes: [6, 5] });
    brush.tag({ x: centre(room).x, y: room.y1 }, 16, colours.green, kind);
  }
  for (const shape of state.outline.player.height / brush.dot > 14 ? state.level.shapes : []) {
    if (!shape.effect && !shape.damage && !shape.heals || state.run?.taken.has(shape.id)) continue;
    const box = bounds(shape.points), zone = shape.kind === "zone";
    const at = { x: centre(box).x, y: zone ? Math.min(box.y1, brush.view.y1 - 60 * brush.dot) : box.y1 };
    if (meet(box, brush.view)) brush.tag(at, zone ? 16 : -16, shape.damage ? colours.rust : colours.green, caption(shape) || nameOf(shape));
  }
}

/** The places that the dragged thing was tried in: a dot where the level is proven, and a cross where it is refuted. @param {Brush} brush @param {Spots} spots */
function drawSpots(brush, { anchor, step, found }) {
  const across = step.x / 2 || 7 * brush.dot, up = step.y / 2 || 7 * brush.dot;
  const places = (/** @type {Verdict} */ verdict) => found.filter((spot) => spot.verdict === verdict).map(({ by }) => plus(anchor, by));
  const marks = (/** @type {Verdict} */ verdict) => places(verdict).map((p) => grown(bounds([p]), 3 * brush.dot));
  brush.fill(faint("#35d69b", 0.35), ...places("proven").map(({ x, y }) => corners({ x0: x - across, y0: y - up, x1: x + across, y1: y + up })));
  for (const box of marks("proven")) brush.outlined(colours.green, colours.white, oval(box), 1);
  for (const box of marks("tight")) brush.outlined(colours.white, colours.orange, oval(box), 2);
  for (const box of marks("unknown")) brush.outlined(colours.slate, colours.white, oval(grown(box, -brush.dot)), 1);
  const crosses = marks("refuted").map(corners).flatMap(([a, b, c, d]) => [[a, c], [b, d]]);
  brush.stroke(colours.white, 4, crosses);
  brush.stroke(colours.red, 2, crosses);
}

/** @param {Brush} brush @param {Picked | undefined} picked @param {boolean} selected */
function drawPicked(brush, picked, selected) {
  const points = outlineOf(picked);
  if (!picked || !points) return;
  if (selected) brush.stroke(faint(colours.white, 0.7), 3.5, [points], { closed: true });
  brush.stroke(faint(colours.select, selected ? 1 : 0.55), 1.6, [points], { closed: true });
  if (picked.type !== "shape") return;
  const side = sides(points)[picked.side ?? -1];
  if (side) brush.stroke(colours.select, 4.5, [side]);
  points.forEach((p, i) => {
    const box = grown(bounds([p]), (i === picked.point ? 5.5 : 3.5) * brush.dot);
    if (meet(box, brush.view) && (selected || side || picked.point !== undefined)) {
      brush.outlined(i === picked.point ? colours.select : colours.white, i === picked.point ? colours.white : colours.select, rounded(box, 2 * brush.dot), 1.5);
    }
  });
}

/** @param {Brush} brush @param {Edit} ghost */
function drawGhost(brush, ghost) {
  brush.pen.globalAlpha = 0.65;
  for (const shape of ghost.put ?? []) {
    if (ghost.remove?.length || shapeOf({ type: "shape", id: shape.id })) brush.stroke(colours.select, 2.5, [shape.points], { closed: true });
    else drawThing(brush, shape, { theme: themeOf(state.level) });
  }
  for (const goal of ghost.frame?.goals ?? []) drawGoal(brush, goal, state.outline.player.height);
  brush.pen.globalAlpha = 1;
}

/** @param {Brush} brush */
export function drawEditing(brush) {
  if (state.spots) drawSpots(brush, state.spots);
  drawPicked(brush, state.selection, true);
  drawPicked(brush, state.hover, false);
  if (state.ghost) drawGhost(brush, state.ghost);
}
