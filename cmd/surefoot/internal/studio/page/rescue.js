// The unsaved work of a studio that has stopped, which lives on in the page.

import { byId, handOver } from "./dom.js";
import { receive, send } from "./link.js";
import { state } from "./state.js";
import { toast } from "./toast.js";

/** @typedef {{from: Catalogue, held: Restoration}} Stranded */

/** What was unsaved when the line dropped. @type {Stranded | undefined} */
let stranded;

/** The level as another editor's file has it, which tells the edits made here from the rest. @type {Level | undefined} */
let asRead;

/** The most that the server takes in one request, in bytes. */
const largestRequest = 8 << 20;

/** Holds on to whatever is unsaved. */
export function strand() {
  const { unsaved_level, unsaved_config, work, player } = state.outline, inFlight = state.editsInFlight > 0;
  if (unsaved_level || unsaved_config || inFlight) {
    stranded ??= { from: state.catalogue, held: { work: { ...work, edited: work.edited || inFlight }, player, level: state.level, as_read: asRead } };
  }
  byId("rescue").hidden = !stranded;
}

/** Works without the server. @param {Restoration} held */
function download({ work, player, level }) {
  handOver(new Blob([JSON.stringify({ format: "surefoot/1", player, level, asked: { slack: work.slack, margin: work.margin } })]), "unsaved-level.json");
  if (work.config) handOver(new Blob([work.config]), "unsaved-config.toml");
}

/** @param {Stranded} what */
function offerBack({ from, held }) {
  const text = `The studio was started again, without your unsaved changes to ${from.file || held.level.name}.`;
  const fits = new Blob([JSON.stringify({ restore: held })]).size <= largestRequest;
  // Work on one file must not be saved over another.
  const restorable = () => fits && state.catalogue.path === from.path;
  toast({ text }, { label: restorable() ? "Restore them" : "Download them", run: () => restorable() ? send({ restore: held }) : download(held) });
}

export function startRescue() {
  byId("rescue").onclick = () => stranded && download(stranded.held);
  receive("catalogue", (catalogue) => {
    if (stranded && stranded.from.run !== catalogue.run) offerBack(stranded);
    stranded = asRead = undefined;
  });
  receive("document", (outline) => asRead = outline.as_read ?? asRead);
  addEventListener("beforeunload", (event) => {
    if (stranded || document.querySelector(".toast.offer")) event.preventDefault();
  });
}
