import { home } from "./camera.js";
import { byId } from "./dom.js";
import { startGallery } from "./gallery.js";
import { startInspector } from "./inspector.js";
import { startKeep } from "./keep.js";
import { connect, receive } from "./link.js";
import { startPlan } from "./plan.js";
import { startPlay, stopRun } from "./play.js";
import { startPointer } from "./pointer.js";
import { startRescue, strand } from "./rescue.js";
import { startRoute } from "./route.js";
import { startShortcuts } from "./shortcuts.js";
import { emit, state } from "./state.js";
import { startSkips } from "./skips.js";
import { startTimeline } from "./timeline.js";
import { dropFailure, toast } from "./toast.js";
import { startToolbar } from "./toolbar.js";
import { startTune } from "./tune.js";
import { startVerdict } from "./verdict.js";
import { startView } from "./view.js";

receive("catalogue", (catalogue) => {
  state.catalogue = catalogue;
});

receive("document", (outline) => {
  const { level } = outline, another = level && (level.name !== state.level.name || state.outline.revision === 0);
  if (outline.revision !== state.outline.revision) dropFailure();
  state.outline = outline;
  if (outline.answers_edit) state.editsInFlight = Math.max(state.editsInFlight - 1, 0);
  state.level = level ?? { ...state.level, ...outline.guesses };
  if (outline.design) state.legs = outline.design.blueprint.conflicts.length ? [] : state.legs;
  if (another) {
    Object.assign(state, { legs: [], selection: undefined, hover: undefined });
    home();
  }
  emit("outline", ...level ? /** @type {const} */ (["level"]) : []);
});

receive("report", (report) => {
  state.report = report;
  if (report.legs.length) state.legs = report.legs;
  if (state.selection?.type === "leg" && !report.legs[state.selection.index]) state.selection = undefined;
  emit("report");
});

receive("notice", (notice) => {
  if (notice.failed) stopRun();
  toast(notice);
});

for (const start of [startView, startToolbar, startPointer, startTimeline, startTune, startGallery, startVerdict, startInspector, startPlan, startRoute, startSkips, startPlay, startKeep, startRescue, startShortcuts]) start();

connect((online) => {
  if (!online) strand();
  Object.assign(state, { editsInFlight: 0, report: undefined });
  stopRun();
  emit("report");
  document.body.classList.toggle("offline", !online);
  document.body.classList.remove("loading");
  byId("studio").inert = !online;
});
