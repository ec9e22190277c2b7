// Backward design: changing a plan, and the panel that tells what came of it.

import { visit } from "./camera.js";
import { byId, capital, el, fill, icon } from "./dom.js";
import { removeSelection } from "./edits.js";
import { control, fillPanel } from "./fields.js";
import { centre } from "./geometry.js";
import { newGesture, send, stream } from "./link.js";
import { held, pins } from "./pins.js";
import { on, select, state } from "./state.js";
import { chooseTool } from "./toolbar.js";
import { tools } from "./tools.js";

/** @typedef {import("./pointer.js").Drag} Drag */

/** The sizes that each kind of thing may be given. @type {Record<string, ("width" | "height")[]>} */
const sizes = {
  spikes: ["width", "height"], pit: ["width", "height"], block: ["width", "height"], enemy: ["width", "height"], jewel: ["width", "height"],
  cliff: ["height"], platform: ["height"], zone: ["width"],
};

function selectedPin() {
  return pins().find(({ table }) => state.selection?.type === "pin" && table === state.selection.table);
}

/** @param {Point} from @param {string} table @returns {Drag} */
export function draggingPin(from, table) {
  select({ type: "pin", table });
  const gesture = newGesture(), began = selectedPin()?.thing.x ?? 0;
  return {
    move(to) {
      Object.assign(held, { table, x: Math.max(Math.round(began + to.x - from.x), 1) });
      stream({ plan: { label: "move a thing of the plan", table, set: { x: held.x }, gesture } });
    },
    end: () => held.table = undefined,
  };
}

/** @param {Point} at @returns {Drag} */
export function planting(at) {
  const kind = tools[state.tool].thing, x = Math.max(Math.round(at.x), 1), size = state.outline.player.height;
  /** @param {Partial<Thing>} set */
  const add = (set) => send({ plan: { label: `add a ${set.kind} to the plan`, set } });
  return {
    move() {},
    end() {
      if (kind === "door") add({ kind: "key", x: Math.max(x - 10 * size, 1) });
      add({ kind, x, width: kind === "zone" ? 16 * size : undefined });
      chooseTool("select");
      select({ type: "pin", table: `thing[${(state.outline.design?.things.length ?? 0) + Number(kind === "door")}]` });
    },
  };
}

/** @param {string} table @param {number} by */
export function shiftPin(table, by) {
  if (by) send({ plan: { label: "move a thing of the plan", table, set: { x: (selectedPin()?.thing.x ?? 0) + by } } });
}

export function nextPin() {
  const all = pins(), pin = all[(all.findIndex(({ table }) => table === selectedPin()?.table) + 1) % all.length];
  select({ type: "pin", table: pin.table });
  visit(pin.foot);
}

function inspect() {
  const pin = selectedPin();
  if (!pin && state.selection?.type === "pin") fill(byId("inspector"));
  if (!pin) return;
  const { table, thing } = pin;
  /** @param {keyof Thing} key @param {Partial<import("./fields.js").Field>} extra @param {Value} unset */
  const field = (key, extra, unset) => control({ label: capital(key), ...extra }, thing[key] ?? unset,
    (value) => send({ plan: { label: "change a thing of the plan", table, set: { [key]: value } } })).element;
  fillPanel(byId("inspector"), { type: "pin", table },
    el("h3", {}, thing.kind, el("small", {}, thing.name),
      table !== "goal" && el("button", { class: "quiet square", "aria-label": "Delete", title: "Delete (Del)", click: removeSelection }, icon("bin"))),
    el("div", { class: "grid" },
      table === "goal" && field("kind", { choices: ["flag", "jewel", "enemy", "platform"] }, "flag"),
      ["pit", "cliff"].includes(thing.kind) && !thing.width && field("kind", { choices: ["pit", "cliff"] }, "pit"),
      ["power-up", "zone"].includes(thing.kind) && field("boosts", { choices: ["jump", "speed", "gravity"] }, ""),
      field("x", {}, 0), ...(sizes[thing.kind] ?? []).map((key) => field(key, { help: "0 is fitted to the player" }, 0))));
}

/** @param {string} title @param {string[]} lines */
function list(title, lines) {
  return lines.length > 0 && el("div", {}, el("h3", {}, title), el("ul", {}, ...lines.map((line) => el("li", {}, `${capital(line)}.`))));
}

function render() {
  if (!state.outline.design) return fill(byId("plan"));
  const { conflicts, mends, rewards, needs, start } = state.outline.design.blueprint;
  fill(byId("plan"),
    ...conflicts.map(({ kind, message, place }, i) => el("article", { class: "finding blocked" },
      el("button", { class: "quiet place", title: "Show this place", click: () => visit(centre(place)) }, el("b", {}, `${i + 1}. ${capital(kind)}`), icon("target")),
      el("p", {}, `${capital(message)}.`))),
    list("What mends it", mends.map((mend) => mend.message)),
    mends.length > 0 && el("button", { class: "repair", id: "mend", click: () => send({ plan: { label: "mend the plan", mend: true } }) }, icon("wrench"), "Mend the plan"),
    !conflicts.length && list("Worked out from the goal", [
      ...needs.map((n) => `${n.thing} needs ${n.needs}${n.gate ? ", and no input passes it without" : ""}`),
      ...rewards.map((r) => `${r.thing} gives ${r.gives}`),
      ...start ? [`any start from x ${Math.round(start.x0)} to ${Math.round(start.x1)} is safe`] : [],
    ]));
}

export function startPlan() {
  let hadPlan = false;
  on(["selection", "level"], inspect);
  on(["outline"], render);
  // The work begins at the goal.
  on(["outline"], () => {
    if (state.outline.design && !hadPlan) visit(pins().filter(({ table }) => table === "goal")[0].foot);
    hadPlan = state.outline.has_plan;
  });
}
