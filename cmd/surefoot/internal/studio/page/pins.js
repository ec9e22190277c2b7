// A plan in the view: a pin for each thing, the buffer zones, the start and the conflicts.

import { rounded } from "./brush.js";
import { camera } from "./camera.js";
import { centre, corners } from "./geometry.js";
import { colours, faint } from "./palette.js";
import { state } from "./state.js";
import { floorNear } from "./tools.js";

/** The pin that is being dragged, which is shown where the pointer has it. @type {{table?: string, x: number}} */
export const held = { x: 0 };

/** The plan's things from the goal back, each with its table and the foot and head of its pin. */
export function pins() {
  const { design, player } = state.outline, { goals, start, height } = state.level;
  if (!design) return [];
  const goal = { ...design.goal, kind: design.goal.kind || "flag", name: design.goal.name ?? "goal", x: design.goal.x || (goals[0]?.x0 ?? 0) };
  return [{ table: "goal", thing: goal }, ...design.things.map((thing, i) => ({ table: `thing[${i}]`, thing }))]
    .sort((a, b) => b.thing.x - a.thing.x)
    .map(({ table, thing }) => {
      const x = held.table === table ? held.x : thing.x, y = floorNear({ x: x - 1, y: start.y }, height) ?? start.y;
      return { table, thing, foot: { x, y }, head: { x, y: y + 2.2 * player.height + 70 / camera.zoom } };
    });
}

/** @param {Point} p @returns {Picked | undefined} */
export function pinAt(p) {
  const dot = 1 / camera.zoom;
  const pin = pins().find(({ thing, foot, head }) => Math.abs(p.x - head.x) < 38 * dot && Math.abs(p.y - head.y) < 13 * dot
    || p.x > foot.x - 7 * dot && p.x < foot.x + Math.max(thing.kind === "zone" ? 0 : thing.width ?? 0, 24 * dot) && p.y > foot.y - 7 * dot && p.y < foot.y + state.outline.player.height
    || Math.abs(p.x - foot.x) < 6 * dot && p.y > foot.y && p.y < head.y);
  return pin && { type: "pin", table: pin.table };
}

/** @param {import("./brush.js").Brush} brush */
export function drawPlan(brush) {
  const { design, player } = state.outline;
  if (!design) return;
  const { zones, conflicts, start } = design.blueprint;
  for (const zone of zones) brush.outlined(faint(colours.orange, 0.13), faint(colours.orange, 0.85), rounded(zone, 4 * brush.dot), 1.2);
  if (start) {
    const region = { ...start, y1: start.y1 + 1.6 * player.height };
    brush.outlined(faint(colours.green, 0.14), colours.green, corners(region), 1.2);
    brush.tag({ x: Math.max(centre(region).x, 50 * brush.dot), y: region.y1 }, -14, colours.green, "safe start");
  }
  conflicts.forEach(({ place, kind }, i) => {
    brush.outlined(faint(colours.red, 0.18), colours.red, rounded(place, 4 * brush.dot), 2);
    brush.tag({ x: centre(place).x, y: place.y0 }, 18, colours.red, `${i + 1}  ${kind}`, true);
  });
  for (const { table, thing, foot, head } of pins()) {
    const lit = [state.selection, state.hover].some((picked) => picked?.type === "pin" && picked.table === table), colour = lit ? colours.select : colours.ink;
    brush.stroke(colour, 1.6, [[foot, head]]);
    brush.tag(head, 0, colour, `‹ ${(thing.name ?? thing.kind).slice(0, 24)} ›`, true);
  }
}
