// The left panel: the generator's settings, the tolerances, the player and the level's rules.

import { byId, capital, el, fill, icon } from "./dom.js";
import { commit, reframe } from "./edits.js";
import { control, section } from "./fields.js";
import { openGallery } from "./gallery.js";
import { send, stream } from "./link.js";
import { on, state } from "./state.js";

/** @typedef {import("./fields.js").Field} Field */

/** @param {string} key */
function setting(key) {
  return state.outline.settings[key];
}

function isRun() {
  return (setting("level.layout") || "run") === "run";
}

/** The keys that are on show, when they matter. The rest are listed under "More". @type {Record<string, Omit<Field, "label"> & {label?: string, when?: () => boolean}>} */
const featured = {
  "level.layout": { when: () => !state.outline.has_plan },
  "level.difficulty": { range: [0, 1, 0.01] },
  "level.length": { range: [1600, 20000, 100], unit: "px", when: () => isRun() && setting("level.length") !== 0 },
  "level.rooms": { range: [1, 40, 1], when: () => setting("level.length") === 0 || setting("level.height") === 0 },
  "level.relief": { range: [0, 1, 0.01], when: isRun },
  "level.tile_size": { unit: "px" },
  "level.slopes": { options: ["1:1", "2:1"], when: () => setting("level.tile_size") !== 0 },
  "challenges.ledges": { range: [0, 8, 0.1], when: () => !state.outline.has_plan },
  "challenges.ladders": { range: [0, 1, 0.01], when: () => !state.outline.has_plan },
  "proof.slack": { range: [0, 12, 1], unit: "ticks", help: "How many ticks late each input may be" },
  "proof.margin": { range: [0, 8, 0.5], unit: "px", help: "How many pixels each take-off may be out by" },
  "player.preset": { label: "Built-in" },
  "player.run_speed": { range: [20, 600, 1], unit: "px/s" },
  "player.jump_speed": { range: [50, 900, 1], unit: "px/s" },
  "player.gravity": { range: [100, 3000, 10], unit: "px/s²" },
};

/** The keys that take a list of texts. */
const lists = ["player.leaves_out"];

/** @type {Record<string, string[]>} */
const choices = { "level.layout": ["run", "climb", "descent", "maze"], "level.style": ["flat", "sloped", "doubly-sloped", "platforms"], "player.slope_speed": ["horizontal", "along", "godot"] };

/** The plainest presets come first, and any that is not here comes last. */
const presetOrder = ["clockwork", "quest", "citadel", "mine", "tower", "meadow", "sky", "ruins", "caves", "hills"];

/** What to do to show the newest values. @type {(() => void)[]} */
let refreshers = [];
let builtFor = "";

/** @param {string} key @param {Value} value @param {string} [gesture] */
export function tune(key, value, gesture) {
  (gesture ? stream : send)({ tune: { key, value, gesture } });
}

/** @param {number} by */
export function stepSeed(by) {
  const { seed } = state.outline.settings;
  if (seed !== undefined && BigInt(String(seed)) + BigInt(by) >= 0) tune("seed", String(BigInt(String(seed)) + BigInt(by)));
}

/** @param {string} key @param {Partial<Field>} [extra] */
function knob(key, extra) {
  const label = capital(key.slice(key.indexOf(".") + 1).replaceAll(/[_.]/g, " "));
  const field = { label, help: state.catalogue.help[key], choices: key === "player.preset" ? state.catalogue.players : choices[key], lines: lists.includes(key), ...featured[key], ...extra };
  const { element, show } = control(field, state.outline.settings[key], (value, gesture) => tune(key, value, gesture));
  element.dataset.setting = key;
  refreshers.push(() => show(state.outline.settings[key]));
  return element;
}

function featuredKeys() {
  return Object.keys(featured).filter((key) => featured[key].when?.() ?? true);
}

/** @param {string} table @param {boolean} isFeatured */
function knobs(table, isFeatured) {
  const keys = isFeatured ? featuredKeys() : Object.keys(state.outline.settings).filter((key) => !featuredKeys().includes(key)).sort();
  return keys.filter((key) => key.startsWith(`${table}.`) && key in state.outline.settings && ![state.outline.settings[key]].flat().some((v) => typeof v === "object")).map((key) => knob(key));
}

function generator() {
  const presets = state.catalogue.presets.toSorted((a, b) => presetOrder.indexOf(b) - presetOrder.indexOf(a)).map((name) => el("button", { "data-preset": name, click: () => tune("preset", name) }, capital(name)));
  refreshers.push(() => presets.forEach((button) => button.setAttribute("aria-pressed", String(button.dataset.preset === state.outline.settings.preset))));
  return section("Generator", true,
    el("div", { class: "presets", role: "group", "aria-label": "Preset" }, ...presets),
    el("div", { class: "row seed" }, knob("seed"),
      el("button", { class: "square", "aria-label": "Previous seed", title: "Previous seed ([)", click: () => stepSeed(-1) }, icon("left")),
      el("button", { class: "square", "aria-label": "Next seed", title: "Next seed (])", click: () => stepSeed(1) }, icon("right")),
      el("button", { class: "square", id: "open-gallery", "aria-label": "Gallery of seeds", title: "Gallery of seeds (A)", click: openGallery }, icon("gallery"))),
    ...knobs("level", true),
    ...knobs("challenges", true),
    !state.outline.has_plan && isRun() && el("button", {
      class: "wide", id: "begin-plan", title: "Fix the goal and the challenges that you care about, and have the rest filled in",
      click: () => send({ plan: { label: "begin a plan", begin: true } }),
    }, icon("goal"), "Design back from a goal"),
    state.outline.has_plan && knob("kept", { label: "Edit by hand", help: "Leave the plan, and edit the level that it gave" }));
}

/** The health and the fatigue that were last in force, so that 0 and then a number brings back the rest of each. @type {Partial<Level>} */
const lastRules = {};

/** The level's own rules, which are edits and not settings. */
function rules() {
  /** @type {[Field, (l: Level) => number, (l: Level, v: number) => Partial<Level>][]} */
  const fields = [
    [{ label: "Time limit", unit: "s", help: "0 is no limit" }, (l) => l.time_limit ?? 0, (_, v) => ({ time_limit: v })],
    [{ label: "Health", help: "0 makes every hazard deadly" }, (l) => l.health?.points ?? 0, (l, v) => ({ health: v ? { immunity: 1, ...lastRules.health, ...l.health, points: Math.round(v) } : undefined })],
    [{ label: "Fatigue every", unit: "s", help: "How often the jump weakens; 0 is never" }, (l) => l.fatigue?.every ?? 0,
      (l, v) => ({ fatigue: v ? { loses: Math.round(state.outline.player.jump_speed / 20), steps: 3, ...lastRules.fatigue, ...l.fatigue, every: v } : undefined })],
    [{ label: "Width", unit: "px" }, (l) => l.width, (_, v) => ({ width: v })],
    [{ label: "Height", unit: "px" }, (l) => l.height, (_, v) => ({ height: v })],
  ];
  return section("This level's rules", false, ...fields.map(([field, get, set]) => {
    const { element, show } = control(field, get(state.level), (value) => {
      lastRules.health = state.level.health ?? lastRules.health;
      lastRules.fatigue = state.level.fatigue ?? lastRules.fatigue;
      commit({ label: `change the ${field.label.toLowerCase()}`, ...reframe(set(state.level, Number(value))) });
    });
    refreshers.push(() => show(get(state.level)));
    return element;
  }));
}

function build() {
  const { settings, notes } = state.outline, generated = "seed" in settings;
  const tables = [...new Set(Object.keys(settings).filter((key) => key.includes(".")).map((key) => key.split(".")[0]))].sort();
  const limits = el("p", { class: "note" }), late = el("p", { class: "note" });
  refreshers = [() => {
    const { gap = 0, ledge = 0 } = state.report?.limits ?? {};
    limits.textContent = gap ? `Proven to clear a pit of ${Math.floor(gap)} px, and a ledge of ${Math.floor(ledge)} px.` : "";
    late.textContent = `Every input may be up to ${Math.round(1000 * Number(state.outline.settings["proof.slack"]) / state.outline.player.tick_rate)} ms late.`;
  }];
  fill(byId("tune"),
    generated && generator(),
    section("Proof", true, ...knobs("proof", true), late),
    section("Player", true, ...knobs("player", true), limits,
      generated && !state.outline.has_plan && knob("kept", { label: "Keep this level", help: "Certify this same level when the player or the proof is tuned, in place of generating a new one" })),
    !state.outline.design && rules(),
    ...tables.map((table) => ({ table, more: knobs(table, false) })).filter(({ more }) => more.length)
      .map(({ table, more }) => section(["level", "player", "challenges"].includes(table) ? `More about the ${table}` : capital(table), false, ...more)),
    notes.length > 0 && section("How the file was read", false, ...notes.map((note) => el("p", { class: "note" }, capital(note)))));
}

export function startTune() {
  on(["outline"], () => {
    const shape = JSON.stringify([Object.keys(state.outline.settings).sort(), featuredKeys(), state.outline.notes, state.outline.has_plan, !state.outline.design]);
    if (shape !== builtFor) build();
    builtFor = shape;
    refreshers.forEach((refresh) => refresh());
  });
  on(["report"], () => refreshers[0]?.());
}
