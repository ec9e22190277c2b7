// The top bar: the name, undo and redo, saving and downloads.

import { byId, dialog, handOver } from "./dom.js";
import { finishTyping } from "./fields.js";
import { receive, send } from "./link.js";
import { emit, on, state } from "./state.js";
import { toast } from "./toast.js";

/** Saves all that is unsaved, with whatever is being typed. */
export function save() {
  if (finishTyping()) send({ save: "work" });
}

/** @param {string} form */
async function download(form) {
  toast({ text: "Preparing the download…" });
  const response = await fetch(`download/${form}`).catch(() => undefined);
  if (!response?.ok) return toast({ text: await response?.text() ?? "The studio did not answer.", failed: true });
  const name = decodeURIComponent(response.headers.get("Content-Disposition")?.match(/filename\*?=(?:utf-8''|")?([^";]+)/)?.[1] ?? form);
  handOver(await response.blob(), name);
  const verdict = state.report?.verdict;
  toast(verdict === "proven" ? { text: `Downloaded ${name}.` } : { text: `Downloaded ${name}, although the level is ${verdict}, not proven.`, failed: true });
}

/** Asks what is to become of the unsaved edits that a change would drop. @param {Ask} held */
function askAboutEdits(held) {
  const question = dialog("edits-at-stake");
  question.returnValue = "";
  question.onclose = () => {
    const edits = question.returnValue;
    if (edits === "save" || edits === "drop") send({ ...held, edits });
    // A slider goes back to where it was.
    emit("outline");
  };
  if (!question.open) question.showModal();
}

function render() {
  const { undo, redo, unsaved_level, unsaved_config } = state.outline, { file } = state.catalogue;
  const unsaved = unsaved_level || unsaved_config;
  byId("name").textContent = state.level.name;
  byId("file").textContent = [file, unsaved && "unsaved"].filter(Boolean).join(" · ");
  document.title = `${unsaved ? "• " : ""}${state.level.name} – Surefoot Studio`;
  for (const [id, label, keys] of [["undo", undo, "Ctrl+Z"], ["redo", redo, "Ctrl+Shift+Z"]]) {
    byId(id).toggleAttribute("disabled", !label);
    byId(id).title = `${byId(id).ariaLabel}${label && `: ${label}`} (${keys})`;
  }
  byId("save-config").textContent = state.outline.has_plan ? "Save the plan" : "seed" in state.outline.settings ? "Save the config" : "Save the player";
}

export function startKeep() {
  on(["outline"], render);
  receive("held", askAboutEdits);
  byId("undo").onclick = () => send({ travel: -1 });
  byId("redo").onclick = () => send({ travel: 1 });
  byId("save").onclick = save;
  byId("save-level").onclick = () => send({ save: "level" });
  byId("save-config").onclick = () => send({ save: "config" });
  byId("exports").onclick = (event) => {
    const button = /** @type {HTMLElement} */ (event.target).closest("button");
    if (button) byId("exports").hidePopover();
    if (button?.dataset.form) download(button.dataset.form);
  };
}
