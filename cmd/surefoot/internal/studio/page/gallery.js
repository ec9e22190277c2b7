import { byId, count, dialog, el, fill } from "./dom.js";
import { drawLevel, drawOutside, drawSky } from "./draw-level.js";
import { bounds, clamp, isTerrain } from "./geometry.js";
import { receive, send } from "./link.js";
import { isLong } from "./map.js";
import { state } from "./state.js";
import { tune } from "./tune.js";
import { brushFor } from "./view.js";

const size = 12n;
let first = 1n;

/** @param {Level} level */
function isTall({ width, height }) {
  return height > width;
}

/** @param {bigint} seed */
function showFrom(seed) {
  first = seed < 0n ? 0n : seed;
  byId("seed-range").textContent = `${first} to ${first + size - 1n}`;
  byId("cards").classList.toggle("tall", isTall(state.level));
  fill(byId("cards"), ...Array.from({ length: Number(size) }, () => el("div", { class: "seed-card waiting" })));
  send({ gallery: String(first) });
}

export function openGallery() {
  const { seed } = state.outline.settings;
  if (seed === undefined) return;
  dialog("gallery").showModal();
  showFrom(BigInt(String(seed)));
}

/** The part of a long level that one half shows. @param {HTMLCanvasElement} canvas @param {Level} level @param {number} half @returns {Rect} */
function halfOf(canvas, level, half) {
  const width = level.width / 2, height = width * canvas.clientHeight / canvas.clientWidth, x0 = half * width;
  const sights = bounds(level.shapes.flatMap((s) => isTerrain(s) ? s.points.filter((p) => p.y > 0 && p.y < level.height) : s.points).filter((p) => p.x >= x0 && p.x <= x0 + width));
  const y0 = Math.max((sights.y0 + sights.y1 - height) / 2 || 0, 0);
  return { x0, y0, x1: x0 + width, y1: y0 + height };
}

/** One of some equal storeys of a level, whole, counted from the start's end. @param {HTMLCanvasElement} canvas @param {Level} level @param {number} index @param {number} storeys @returns {Rect} */
function storeyOf(canvas, level, index, storeys) {
  const height = level.height / storeys, y = height * (0.5 + (level.start.y > level.height / 2 ? storeys - 1 - index : index));
  const dot = Math.max(level.width / canvas.clientWidth, height / canvas.clientHeight), across = dot * canvas.clientWidth / 2, up = dot * canvas.clientHeight / 2;
  return { x0: level.width / 2 - across, y0: y - up, x1: level.width / 2 + across, y1: y + up };
}

/** @param {HTMLCanvasElement} canvas @param {Level} level @param {Rect} shown */
function drawPart(canvas, level, shown) {
  const brush = brushFor(canvas, shown);
  drawSky(brush, level);
  brush.dot /= 2;
  drawLevel(brush, level, state.outline.player.height);
  if (!isLong(level)) drawOutside(brush, level);
}

receive("card", ({ level, challenges, narrowest }) => {
  const slot = byId("cards").children[Number(BigInt(level.seed) - first)];
  // A long level is cut into two rows, and a tower into columns.
  const columns = byId("cards").classList.contains("tall") ? Math.round(Math.sqrt(level.height / level.width / 1.3)) : 1;
  const parts = Array.from({ length: isLong(level) ? 2 : clamp(columns, 1, 6) }, () => el("canvas"));
  if (!slot || !dialog("gallery").open) return;
  slot.replaceWith(el("button", {
    class: "seed-card", "data-seed": level.seed, "aria-current": String(level.seed === state.outline.settings.seed),
    click() {
      dialog("gallery").close();
      tune("seed", level.seed);
    },
  }, el("div", {}, ...parts), el("span", {}, el("b", {}, `Seed ${level.seed}`), count(challenges, "challenge") + (narrowest ? `, narrowest ${Math.floor(narrowest)} ticks` : ""))));
  parts.forEach((canvas, i) => drawPart(canvas, level, isLong(level) ? halfOf(canvas, level, i) : storeyOf(canvas, level, i, parts.length)));
});

export function startGallery() {
  byId("earlier-seeds").onclick = () => showFrom(first - size);
  byId("later-seeds").onclick = () => showFrom(first + size);
}
