// Runs: the user's own, and the witness's. The server plays them, and this only sends keys and shows frames.

import { follow, reveal } from "./camera.js";
import { byId, count, el, fill, icon } from "./dom.js";
import { grown } from "./geometry.js";
import { receive, send } from "./link.js";
import { emit, on, state } from "./state.js";

/** @type {Record<string, string>} */
const buttons = { ArrowLeft: "L", KeyA: "L", ArrowRight: "R", KeyD: "R", ArrowUp: "U", KeyW: "U", ArrowDown: "D", KeyS: "D", Space: "J", KeyZ: "J" };
const pressed = new Set(/** @type {string[]} */ ([]));
let runs = 0;

/** @param {Timing} timing empty for the keyboard @param {number} [segment] */
export function startRun(timing, segment) {
  state.run = { number: ++runs, timing, segment, taken: new Set(), moved: new Map(), trail: [], facing: 1, fallen: 0 };
  send({ play: { number: runs, timing, segment } });
  if (timing === "" && pressed.size) sendKeys();
  if (timing === "") byId("view").focus();
  else if (segment !== undefined) reveal(grown(state.legs[segment].bounds, state.outline.player.height));
  emit("run");
}

export function stopRun() {
  if (!state.run) return;
  state.run = undefined;
  pressed.clear();
  send({ stop: true });
  emit("run");
}

export function togglePlay() {
  if (state.run?.timing === "") stopRun();
  else startRun("");
}

function sendKeys() {
  send({ keys: [...new Set([...pressed].map((code) => buttons[code]))].join("") });
}

/** Takes a key that is part of playing, and reports whether it was. @param {KeyboardEvent} event */
export function playKey(event) {
  const { run } = state, down = event.type === "keydown";
  if (run?.timing !== "" || event.ctrlKey || event.metaKey) return false;
  if (event.code === "KeyR" && down && !event.repeat) startRun("", run.segment);
  if (!buttons[event.code]) return false;
  if (down === pressed.has(event.code)) return true;
  pressed[down ? "add" : "delete"](event.code);
  sendKeys();
  return true;
}

receive("frame", (frame) => {
  const { run, level } = state;
  if (run?.number !== frame.number) return;
  const drop = (run.frame?.at.y ?? frame.at.y) - frame.at.y;
  run.fallen = drop > 0 ? run.fallen + drop : 0;
  run.frame = frame;
  if (run.timing && !frame.game) run.trail = [...run.trail.slice(-600), frame.at];
  if (/[LR]/.test(frame.held)) run.facing = frame.held.includes("R") ? 1 : -1;
  for (const shape of frame.taken) run.taken.add(level.shapes[shape].id);
  for (const { shape, by } of frame.moved) run.moved.set(level.shapes[shape].id, by);
  if (run.timing === "" || run.segment === undefined) follow(frame.at, run.facing, run.fallen);
  if (run.timing && frame.outcome) setTimeout(() => state.run === run && stopRun(), 900);
  showStatus(run, frame);
  emit("view");
});

/** @param {Run} run @param {Frame} frame */
function showStatus(run, frame) {
  const { level } = state, seconds = frame.clock / state.outline.player.tick_rate;
  const required = level.shapes.filter((s) => s.required), owed = required.filter((s) => !run.taken.has(s.id)).length;
  /** @param {string} name @param {string} value */
  const figure = (name, value) => el("span", {}, el("small", {}, name), el("b", {}, value));
  fill(byId("status"),
    level.time_limit ? figure("Time left", `${Math.max(level.time_limit - seconds, 0).toFixed(1)} s`) : figure("Time", `${seconds.toFixed(1)} s`),
    required.length > 0 && figure("Required", `${required.length - owed} of ${required.length}`),
    level.health && figure("Health", `${Math.max(frame.health, 0)} of ${level.health.points}`),
    level.fatigue && figure("Fatigue", `${frame.weariness} of ${level.fatigue.steps}`),
    el("span", { class: "pad" }, ...Object.entries({ L: "←", R: "→", ...level.shapes.some((s) => s.kind === "ladder") && { U: "↑", D: "↓" }, J: "Jump" }).map(([button, label]) => el("kbd", { class: frame.held.includes(button) && "held" }, label))));
  document.body.classList.toggle("in-game", !!frame.game);
  Object.assign(byId("view").dataset, frame.at);
  if (run.timing || !frame.outcome) return;
  const slowest = state.report?.ticks && run.segment === undefined ? ` The proof's slowest run takes ${(state.report.ticks / state.outline.player.tick_rate).toFixed(1)} s.` : "";
  fill(byId("ending"), el("div", { class: "card", "data-outcome": frame.outcome },
    el("h2", {}, frame.outcome === "won" ? "You made it" : level.time_limit && seconds > level.time_limit ? "Out of time" : "That one got you"),
    el("p", {}, frame.outcome === "won" ? `In ${seconds.toFixed(1)} s, with ${count(run.taken.size, "thing")} taken.${slowest}` : `At x ${Math.round(frame.at.x)}, y ${Math.round(frame.at.y)}, after ${seconds.toFixed(1)} s.`),
    el("div", { class: "row" },
      el("button", { class: "primary", click: () => startRun("", run.segment) }, "Again", el("kbd", {}, "R")),
      el("button", { click: stopRun }, "Back to editing", el("kbd", {}, "Esc")))));
}

export function startPlay() {
  byId("play").onclick = togglePlay;
  addEventListener("blur", () => {
    pressed.clear();
    if (state.run?.timing === "") sendKeys();
  });
  on(["level"], stopRun);
  on(["run"], () => {
    const byHand = state.run?.timing === "";
    document.body.classList.toggle("playing", byHand);
    document.body.classList.toggle("running", !!state.run);
    fill(byId("play"), icon(byHand ? "stop" : "play"), byHand ? "Stop" : "Play");
    document.body.classList.remove("in-game");
    fill(byId("ending"));
    fill(byId("status"));
  });
}
