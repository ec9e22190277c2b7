// Form controls. Each returns its element, and a function that shows a new value in it.

import { el } from "./dom.js";
import { newGesture } from "./link.js";

/**
 * @typedef {object} Field
 * @property {string} label
 * @property {string} [help]
 * @property {[number, number, number]} [range] the least, the most and the step of a slider
 * @property {string[]} [choices]
 * @property {string} [unit]
 * @property {boolean} [wide] whether it needs a row to itself
 */
/** @typedef {{element: HTMLElement, show: (value: Value) => void}} Control */

/** @param {Value} value */
function asText(value) {
  return [value].flat().map((v) => typeof v === "number" ? Number(v.toFixed(Math.abs(v) < 10 ? 4 : 1)) : v).join(", ");
}

/** Reads what was typed as a value of the kind that was there. @param {string} text @param {Value} like @returns {Value} */
function fromText(text, like) {
  if (typeof like === "string") return text;
  const parts = (Array.isArray(like) ? text.split(/[,\s]+/).filter(Boolean) : [text.trim()]).map((part) => part && Number.isFinite(Number(part)) ? Number(part) : part);
  return Array.isArray(like) ? parts : parts[0];
}

/** @param {Field} field @param {Value} value @param {(value: Value, gesture?: string) => void} changed @returns {Control} */
export function control(field, value, changed) {
  const name = el("span", {}, field.label);
  if (typeof value === "boolean") {
    const box = el("input", { type: "checkbox", "data-key": field.label, change() { changed(box.checked); } });
    return shown(value, el("label", { class: "field switch", title: field.help }, name, box), (v) => box.checked = v === true);
  }
  if (field.choices) {
    const menu = el("select", { "data-key": field.label, change() { changed(menu.value); } }, ...[...new Set([...field.choices, String(value)])].map((choice) => el("option", { value: choice }, choice)));
    return shown(value, el("label", { class: "field", title: field.help }, name, menu), (v) => menu.value = String(v));
  }
  const box = el("input", { type: "text", "data-key": field.label, spellcheck: "false", autocomplete: "off", change() { changed(fromText(box.value, value)); } });
  const typed = el("label", { class: field.wide ? "field long" : "field", title: field.help }, name, !!field.unit && el("small", {}, field.unit), box);
  if (!field.range) return shown(value, typed, (v) => box.value = asText(v));

  const [min, max, step] = field.range;
  let gesture = "";
  const slider = el("input", {
    type: "range", min, max, step, "aria-label": field.label,
    input() { changed(slider.valueAsNumber, gesture ||= newGesture()); },
    change: () => gesture = "",
  });
  return shown(value, el("div", { class: "slider" }, typed, slider), (v) => {
    const numbers = [v].flat().map(Number), mean = numbers.reduce((a, b) => a + b) / numbers.length;
    box.value = asText(v);
    box.classList.toggle("list", numbers.length > 1);
    slider.max = String(Math.max(max, mean));
    if (!gesture) slider.valueAsNumber = mean;
    slider.style.setProperty("--share", `${100 * (slider.valueAsNumber - min) / (Number(slider.max) - min)}%`);
  });
}

/** @param {Value} value @param {HTMLElement} element @param {(value: Value) => void} show @returns {Control} */
function shown(value, element, show) {
  show(value);
  return { element, show };
}

/** A part of a panel that folds away. @param {string} title @param {boolean} open @param {import("./dom.js").Child[]} children */
export function section(title, open, ...children) {
  return el("details", { open }, el("summary", {}, title), ...children);
}
