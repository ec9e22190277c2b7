import { byId, capital, el, icon } from "./dom.js";

/** @typedef {{label: string, run: () => void}} Action */

/** @param {string} kind */
function drop(kind) {
  byId("toast").querySelector(`.${kind}`)?.remove();
}

/** Takes away what was said of a change that failed, now that another has been made. */
export function dropFailure() {
  drop("failed");
}

/**
 * Says something in place of the last of its kind, so that good news never hides bad.
 * An offer, which has an action, is replaced by nothing. It stays until it is closed, as does a notice that asks to.
 * @param {Notice} notice @param {Action} [action]
 */
export function toast(notice, action) {
  let kind = "remark";
  if (notice.stays) kind = "lasting";
  if (notice.failed) kind = "failed";
  if (action) kind = "offer";
  else drop(kind);
  if (kind === "failed") drop("remark");
  /** @type {() => void} */
  const close = () => shown.remove();
  const shown = el("div", { class: `toast ${kind}` },
    icon(kind === "failed" || kind === "lasting" ? "alert" : "info"),
    el("p", {}, notice.text, !!notice.hint && el("small", {}, capital(notice.hint))),
    action && el("button", { class: "primary", click() { close(); action.run(); } }, action.label),
    el("button", { class: "quiet square", "aria-label": "Dismiss", click: close }, icon("close")));
  byId("toast").append(shown);
  if (kind === "remark") setTimeout(close, 6000);
  if (kind === "failed") setTimeout(close, 12000);
}
