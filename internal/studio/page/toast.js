import { byId, capital, el, fill, icon } from "./dom.js";

/** @type {number | undefined} */
let timer;

/** Says something in place of what was last said. With an action, it stays until it is closed. @param {Notice} notice @param {{label: string, run: () => void}} [action] */
export function toast(notice, action) {
  const close = () => fill(byId("toast"));
  fill(byId("toast"), el("div", { class: notice.failed ? "toast failed" : "toast" },
    icon(notice.failed ? "alert" : "info"),
    el("p", {}, notice.text, !!notice.hint && el("small", {}, capital(notice.hint))),
    action && el("button", { class: "primary", click() { close(); action.run(); } }, action.label),
    el("button", { class: "quiet square", "aria-label": "Dismiss", click: close }, icon("close"))));
  clearTimeout(timer);
  if (!action) timer = setTimeout(close, notice.failed ? 12000 : 6000);
}
