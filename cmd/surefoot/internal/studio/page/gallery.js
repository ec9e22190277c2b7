import { byId, count, dialog, el, fill } from "./dom.js";
import { drawLevel, drawSky } from "./draw-level.js";
import { bounds, isTerrain } from "./geometry.js";
import { receive, send } from "./link.js";
import { state } from "./state.js";
import { tune } from "./tune.js";
import { brushFor } from "./view.js";

const size = 12n;
let first = 1n;

/** @param {bigint} seed */
function showFrom(seed) {
  first = seed < 0n ? 0n : seed;
  byId("seed-range").textContent = `${first} to ${first + size - 1n}`;
  fill(byId("cards"), ...Array.from({ length: Number(size) }, () => el("div", { class: "seed-card waiting" })));
  send({ gallery: String(first) });
}

export function openGallery() {
  const { seed } = state.outline.settings;
  if (seed === undefined) return;
  dialog("gallery").showModal();
  showFrom(BigInt(String(seed)));
}

/** Draws one half of a level. @param {HTMLCanvasElement} canvas @param {Level} level @param {number} half */
function drawHalf(canvas, level, half) {
  const width = level.width / 2, height = width * canvas.clientHeight / canvas.clientWidth, x0 = half * width;
  const sights = bounds(level.shapes.flatMap((s) => isTerrain(s) ? s.points.filter((p) => p.y > 0 && p.y < level.height) : s.points).filter((p) => p.x >= x0 && p.x <= x0 + width));
  const y0 = Math.max((sights.y0 + sights.y1 - height) / 2 || 0, 0), brush = brushFor(canvas, { x0, y0, x1: x0 + width, y1: y0 + height });
  drawSky(brush, level);
  brush.dot /= 2;
  drawLevel(brush, level, state.outline.player.height);
}

receive("card", ({ level, challenges, narrowest }) => {
  const slot = byId("cards").children[Number(BigInt(level.seed) - first)], halves = [el("canvas"), el("canvas")];
  if (!slot || !dialog("gallery").open) return;
  slot.replaceWith(el("button", {
    class: "seed-card", "data-seed": level.seed, "aria-current": String(level.seed === state.outline.settings.seed),
    click() {
      dialog("gallery").close();
      tune("seed", level.seed);
    },
  }, ...halves, el("span", {}, el("b", {}, `Seed ${level.seed}`), count(challenges, "challenge") + (narrowest ? `, narrowest ${Math.floor(narrowest)} ticks` : ""))));
  halves.forEach((canvas, half) => drawHalf(canvas, level, half));
});

export function startGallery() {
  byId("earlier-seeds").onclick = () => showFrom(first - size);
  byId("later-seeds").onclick = () => showFrom(first + size);
}
