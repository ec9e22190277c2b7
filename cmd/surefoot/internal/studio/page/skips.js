// What every win takes, and what some win does without.

import { visit } from "./camera.js";
import { byId, capital, el, fill, icon } from "./dom.js";
import { emit, on, state } from "./state.js";

const titles = { needed: "Needed", bypassed: "Can be bypassed", undecided: "Undecided" };
const damageTitles = { needed: "Damage is forced", bypassed: "Damage can be avoided", undecided: "Undecided" };

/** @param {Skip | undefined} skip */
function showWay(skip) {
  state.bypass = skip?.way ?? [];
  emit("view");
}

/** @param {Skip} skip @param {number} index */
function card(skip, index) {
  const choose = () => {
    showWay(skip);
    visit(skip);
  };
  return el("article", { class: `finding skip ${skip.answer}` },
    el("button", { class: "quiet place", "data-key": `skip ${index}`, title: skip.way.length ? "Show the way round" : "Show this place", click: choose },
      el("b", {}, (skip.id ? titles : damageTitles)[skip.answer]), icon("target")),
    el("p", {}, `${capital(skip.message)}.`));
}

function render() {
  const skips = state.report?.skips ?? [];
  showWay(undefined);
  if (!skips.length) return fill(byId("skips"));
  const isOpen = byId("skips").querySelector("details")?.open ?? skips.length <= 2;
  const needed = skips.filter((skip) => skip.answer === "needed").length;
  fill(byId("skips"), el("details", { class: "more", open: isOpen }, el("summary", {}, `What a win takes: ${needed} of ${skips.length}`), ...skips.map(card)));
}

export function startSkips() {
  on(["report"], render);
}
