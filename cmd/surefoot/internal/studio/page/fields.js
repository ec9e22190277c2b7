// Form controls. Each returns its element, and a function that shows a new value in it.

import { el, fill } from "./dom.js";
import { newGesture } from "./link.js";
import { toast } from "./toast.js";
import { asText, fromText, Mistyped } from "./typed.js";

/**
 * @typedef {object} Field
 * @property {string} label
 * @property {string} [help]
 * @property {[number, number, number]} [range] the least, the most and the step of a slider
 * @property {string[]} [choices]
 * @property {string[]} [options] those of which a list may hold any
 * @property {string} [unit]
 * @property {boolean} [wide] whether it needs a row to itself
 * @property {boolean} [lines] whether it is a list of texts, one to a line
 * @property {boolean} [positive] whether 0 or less would lose something that no later number brings back
 */
/** @typedef {{element: HTMLElement, show: (value: Value) => void}} Control */

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Box */

/** The box that has the focus, if it holds something that has not been taken yet. Its default value is what it last showed or took. */
function boxBeingTypedIn() {
  const box = /** @type {Box | null} */ (document.activeElement);
  return box?.matches("input[type=text], textarea") && box.value !== box.defaultValue ? box : undefined;
}

/** Takes what is being typed, as Enter would. @returns {boolean} whether it could be read */
export function finishTyping() {
  const box = boxBeingTypedIn();
  box?.dispatchEvent(new Event("change"));
  return box?.ariaInvalid !== "true";
}

/** Whether a panel is being replaced. Chromium then reports a change in the box that goes, although the user has not finished. */
let replacing = false;

/** Replaces the panel of a thing. What is being typed about the same thing stays. @param {HTMLElement} panel @param {Picked} about @param {import("./dom.js").Child[]} children */
export function fillPanel(panel, about, ...children) {
  const subject = JSON.stringify(about);
  const before = panel.dataset.subject === subject && panel.contains(document.activeElement) ? /** @type {Box} */ (document.activeElement) : undefined;
  const typed = boxBeingTypedIn();
  panel.dataset.subject = subject;
  replacing = true;
  fill(panel, ...children);
  replacing = false;
  const box = /** @type {Box} */ (document.activeElement);
  if (!before?.matches("input[type=text]") || !box.matches("input[type=text]")) return;
  if (typed) box.value = typed.value;
  box.setSelectionRange(before.selectionStart, before.selectionEnd);
}

/** @param {Field} field @param {Value} like @param {(value: Value) => void} changed @returns {{box: Box, show: (value: Value) => void}} */
function textBox(field, like, changed) {
  const take = () => {
    if (replacing || box.value === box.defaultValue) return;
    try {
      const value = fromText(box.value, like, field);
      box.defaultValue = box.value;
      box.ariaInvalid = null;
      changed(value);
    } catch (fault) {
      if (!(fault instanceof Mistyped)) throw fault;
      box.ariaInvalid = "true";
      toast({ text: `${field.label}: ${fault.message}.`, hint: fault.hint, failed: true });
    }
  };
  // A browser reports no change to text that a script has put back, so leaving the box and Enter count too.
  const attributes = { "data-key": field.label, spellcheck: "false", autocomplete: "off", change: take, blur: take };
  const box = field.lines ? el("textarea", { ...attributes, placeholder: "One to a line" }) : el("input", { ...attributes, type: "text" });
  if (!field.lines) box.onkeydown = (event) => event.key === "Enter" ? take() : undefined;
  /** @param {Value} value */
  const show = (value) => {
    const text = asText(value, field);
    if (box === boxBeingTypedIn()) return;
    // Setting the same text again would drop the selection.
    if (box.value !== text) box.value = text;
    box.defaultValue = text;
    box.ariaInvalid = null;
  };
  return { box, show };
}

/** @param {Field} field @param {string[]} options @param {Value} value @param {(value: Value) => void} changed @returns {Control} */
function toggles(field, options, value, changed) {
  /** @type {HTMLButtonElement[]} */
  const buttons = options.map((option) => el("button", {
    "data-key": `${field.label} ${option}`,
    click: () => changed(options.filter((other, i) => (buttons[i].ariaPressed === "true") !== (other === option))),
  }, option));
  const group = el("div", { class: "field", title: field.help }, el("span", {}, field.label), el("div", { class: "ticks", role: "group", "aria-label": field.label }, ...buttons));
  return shown(value, group, (v) => buttons.forEach((button, i) => button.ariaPressed = String([v].flat().includes(options[i]))));
}

/** @param {Field} field @param {Value} value @param {(value: Value, gesture?: string) => void} changed @returns {Control} */
export function control(field, value, changed) {
  const name = el("span", {}, field.label);
  if (typeof value === "boolean") {
    const box = el("input", { type: "checkbox", "data-key": field.label, change() { changed(box.checked); } });
    return shown(value, el("label", { class: "field switch", title: field.help }, name, box), (v) => box.checked = v === true);
  }
  if (field.options) return toggles(field, field.options, value, changed);
  if (field.choices) {
    const menu = el("select", { "data-key": field.label, change() { changed(menu.value); } }, ...[...new Set([...field.choices, String(value)])].map((choice) => el("option", { value: choice }, choice)));
    return shown(value, el("label", { class: "field", title: field.help }, name, menu), (v) => menu.value = String(v));
  }
  const { box, show } = textBox(field, value, changed);
  const typed = el("label", { class: field.wide ? "field long" : "field", title: field.help }, name, !!field.unit && el("small", {}, field.unit), box);
  if (!field.range) return shown(value, typed, show);

  const [min, max, step] = field.range;
  let gesture = "";
  const slider = el("input", {
    type: "range", min, max, step, "aria-label": field.label,
    input() { changed(slider.valueAsNumber, gesture ||= newGesture()); },
    change: () => gesture = "",
    blur: () => gesture = "",
  });
  return shown(value, el("div", { class: "slider" }, typed, slider), (v) => {
    const numbers = [v].flat().map(Number), mean = numbers.reduce((a, b) => a + b) / numbers.length;
    show(v);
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
