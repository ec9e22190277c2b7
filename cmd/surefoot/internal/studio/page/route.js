// The list of the witness's segments, and the one that is open.

import { reveal } from "./camera.js";
import { byId, capital, count, el, fill, icon } from "./dom.js";
import { grown } from "./geometry.js";
import { heat, tightness } from "./palette.js";
import { startRun } from "./play.js";
import { challenges, emit, legsAreStale, on, select, state } from "./state.js";

/** @param {number} index */
export function openLeg(index) {
  select({ type: "leg", index });
  reveal(grown(state.legs[index].bounds, state.outline.player.height));
}

/** @param {number} by */
export function stepLeg(by) {
  const all = legsAreStale() ? [] : challenges(), { selection } = state;
  const at = all.findIndex(({ index }) => selection?.type === "leg" && index === selection.index);
  if (all.length) openLeg(all[(Math.max(at, Math.min(-by, 0)) + by + all.length) % all.length].index);
}

/** @param {number} ticks */
function milliseconds(ticks) {
  return `${Math.round(1000 * ticks / state.outline.player.tick_rate)} ms`;
}

/** @param {number} [segment] */
function watchButtons(segment) {
  return el("div", { class: "row watch", role: "group", "aria-label": "Watch the witness" }, el("span", {}, "Watch"),
    .../** @type {Timing[]} */ (["early", "late", "random"]).map((timing) =>
      el("button", { "data-key": `watch ${timing} ${segment ?? "all"}`, click: () => startRun(timing, segment) }, capital(timing))));
}

/** @param {Leg} leg @param {number} index */
function witness(leg, index) {
  /** @param {string} name @param {string} value */
  const fact = (name, value) => el("div", {}, el("dt", {}, name), el("dd", {}, value));
  return el("div", { class: "witness" },
    el("ol", {}, ...leg.steps.map((step) => el("li", {}, step))),
    el("dl", {},
      leg.window_ticks > 0 && fact(leg.certified ? "Window, certified" : "Window, by play", milliseconds(leg.window_ticks)),
      leg.ticks > 0 && fact("Takes at most", `${(leg.ticks / state.outline.player.tick_rate).toFixed(1)} s`),
      fact("From hazards", `${Math.floor(leg.safety.clearance)} px or more`),
      leg.safety.headroom !== undefined && fact("Headroom", `${Math.floor(leg.safety.headroom)} px`)),
    watchButtons(index),
    el("button", { "data-key": "try", click: () => startRun("", index) }, icon("play"), "Play from here"));
}

/** @param {Leg} leg @param {number} index @param {number | undefined} number */
function item(leg, index, number) {
  const open = state.selection?.type === "leg" && state.selection.index === index;
  const meter = el("i"), tight = tightness(leg.window_ticks, state.report?.slack ?? 0);
  /** @param {Picked} [picked] */
  const hover = (picked) => {
    state.hover = picked;
    emit("view");
  };
  meter.style.width = `${100 * tight}%`;
  meter.style.background = heat(tight);
  return el("li", { class: open && "open" },
    el("button", {
      class: `quiet leg ${leg.kind}`, "data-key": `leg ${index}`, "aria-expanded": String(open),
      click: () => open ? select(undefined) : openLeg(index), pointerenter: () => hover({ type: "leg", index }), pointerleave: () => hover(),
    }, el("span", { class: "number" }, String(number ?? "")), el("span", { class: "name" }, capital(leg.name)),
    leg.window_ticks > 0 && el("span", { class: "meter" }, meter), leg.window_ticks > 0 && el("small", {}, count(Math.floor(leg.window_ticks), "tick"))),
    open && witness(leg, index));
}

function render() {
  const numbers = new Map(challenges().map(({ index, number }) => [index, number]));
  if (legsAreStale()) return fill(byId("route"));
  // A pause between two jumps has nothing to tell.
  const listed = state.legs.flatMap((leg, index) => numbers.has(index) || leg.flights.length && leg.name !== "rest" || !numbers.size ? [item(leg, index, numbers.get(index))] : []);
  fill(byId("route"), el("h3", {}, "Witness", el("small", {}, count(numbers.size, "challenge"))), watchButtons(), el("ul", {}, ...listed));
}

export function startRoute() {
  on(["report", "selection"], render);
  on(["selection"], () => byId("route").querySelector(".open")?.scrollIntoView({ block: "nearest" }));
}
