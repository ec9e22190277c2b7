// The top bar: the name, undo and redo, saving and downloads.

import { byId, el } from "./dom.js";
import { commit } from "./edits.js";
import { send } from "./link.js";
import { on, state } from "./state.js";
import { toast } from "./toast.js";

/** Saves the config if that is the open file and all that has changed, and else the level. */
export function save() {
  const { unsaved_level, unsaved_config } = state.outline;
  send({ save: (state.catalogue.is_config || state.outline.design) && unsaved_config && !unsaved_level ? "config" : "level" });
}

/** @param {Blob} content @param {string} name */
function handOver(content, name) {
  const href = URL.createObjectURL(content);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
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

/** Works without the server, so that edits outlive it. */
function downloadBare() {
  handOver(new Blob([JSON.stringify({ format: "surefoot/1", player: state.outline.player, level: state.level })]), "unsaved-level.json");
}

/** Offers back the edits that a studio had when it was stopped. @param {Level} level */
export function offerBack(level) {
  toast({ text: "The studio was started again, without your unsaved edits." }, {
    label: "Restore them",
    run: () => commit({ label: "restore the edits", frame: { ...level, shapes: [] }, put: level.shapes, remove: state.level.shapes.map((s) => s.id) }),
  });
}

function render() {
  const { undo, redo, unsaved_level, unsaved_config } = state.outline, { file } = state.catalogue;
  const unsaved = unsaved_level || unsaved_config && (file !== "" || state.outline.has_plan);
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
  byId("undo").onclick = () => send({ travel: -1 });
  byId("redo").onclick = () => send({ travel: 1 });
  byId("save").onclick = save;
  byId("save-level").onclick = () => send({ save: "level" });
  byId("save-config").onclick = () => send({ save: "config" });
  byId("rescue").onclick = downloadBare;
  byId("exports").onclick = (event) => {
    const button = /** @type {HTMLElement} */ (event.target).closest("button");
    if (button) byId("exports").hidePopover();
    if (button?.dataset.form) download(button.dataset.form);
  };
}
