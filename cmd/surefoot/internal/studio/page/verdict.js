// The verdict, and the findings with their repairs.

import { visit } from "./camera.js";
import { byId, capital, count, el, fill, icon } from "./dom.js";
import { send } from "./link.js";
import { isCurrent, on, state } from "./state.js";
import { chooseTool } from "./toolbar.js";

const icons = { proven: "check", tight: "alert", refuted: "close", unknown: "question", error: "alert", conflict: "alert" };
const titles = { proven: "Proven", tight: "Tight", refuted: "Refuted", unknown: "Unknown", error: "No verdict", conflict: "In conflict" };
/** @type {Record<string, string>} */
const claimNames = { "softlock-free": "no softlocks", "dead-end-free": "no dead ends", reach: "can be won", time: "in time", encounter: "fair encounters" };
/** @type {Record<string, string>} */
const findingNames = { blocked: "Blocked", tight: "Tight jump", unreachable: "Out of reach", headroom: "Low ceiling", "no-goal": "No goal", "dead-end": "Dead end" };

/** The most findings of one kind that are listed. */
const most = 2;

/** @param {ProofReport} report */
function meaning({ verdict, slack, margin, fault, alone, findings }) {
  if (fault) return `${capital(fault.text)}.${fault.hint ? ` ${capital(fault.hint)}.` : ""}`;
  if (alone && verdict === "refuted") return "An encounter is lost, as the findings tell.";
  if (verdict === "unknown" && findings.some((f) => f.kind === "doubt")) return "It hangs on a guess, or on something that is not modelled. The doubts below say what would settle it.";
  const tolerances = `${Math.round(1000 * slack / state.outline.player.tick_rate)}\u00a0ms late and each take-off ${margin}\u00a0px out`;
  return {
    proven: `A strategy wins with each input up to ${tolerances}.`,
    tight: `It can be won, but that was shown only with each input up to ${tolerances}.`,
    refuted: "No input at all wins this level.",
    unknown: "Neither a win nor its impossibility was shown.",
    error: "", conflict: "",
  }[verdict];
}

/** @param {ProofReport} report @param {Finding} finding */
function findingCard(report, finding) {
  const index = report.findings.indexOf(finding);
  return el("article", { class: `finding ${finding.kind}` },
    el("button", { class: "quiet place", "data-key": `finding ${index}`, title: "Show this place", click: () => visit(finding) },
      el("b", {}, findingNames[finding.kind] ?? capital(finding.kind)), icon("target")),
    el("p", {}, `${capital(finding.message.replace(/^no input wins: | \(choose one with .*?\)/, ""))}.`),
    !!finding.rule && el("p", { class: "rule" }, el("small", {}, "To settle it"), el("code", {}, finding.rule)),
    finding.kind === "no-goal" && el("button", { class: "repair", click: () => chooseTool("goal") }, icon("goal"), "Place a goal"),
    finding.kind === "blocked" && !report.settled && el("p", { class: "working" }, "Trying repairs"),
    ...(finding.repairs ?? []).map((text, repair) => el("button", {
      class: "repair", "data-key": `repair ${index} ${repair}`, click: () => send({ repair: { revision: report.revision, finding: index, repair } }),
    }, icon("wrench"), capital(text))));
}

/** @param {ProofReport} report */
function findingCards(report) {
  return [...new Set(report.findings.map((f) => f.kind))].flatMap((kind) => {
    const all = report.findings.filter((f) => f.kind === kind), cards = all.map((finding) => findingCard(report, finding));
    return all.length <= most ? cards : [el("details", { class: "more", open: kind === "doubt" && report.verdict === "unknown" }, el("summary", {}, `${findingNames[kind] ?? capital(kind)}: ${count(all.length, "place")}`), ...cards)];
  });
}

function showReport() {
  const { report } = state;
  if (!report) return;
  const claims = report.verdict === "proven" || report.verdict === "tight" ? report.claims.filter((claim) => !["closed", "softlock", "dead-end"].includes(claim)) : [];
  fill(byId("verdict"),
    el("h2", {}, el("span", { class: "badge" }, icon(icons[report.verdict])), titles[report.verdict],
      !report.fault && el("small", { title: "The time from the last change to this verdict" }, `${Math.max(Math.round(report.milliseconds), 1)} ms`)),
    el("p", {}, meaning(report)),
    report.provisional && el("p", { class: "working" }, "Provisional: a longer search may do better"),
    claims.length > 0 && el("ul", { class: "claims", "aria-label": "What the checker confirmed" },
      ...claims.map((claim) => el("li", {}, claimNames[claim] ?? claim)), !report.settled && el("li", { class: "working" }, "softlocks and dead ends")),
    report.assumes.length > 0 && el("div", { id: "assumes" }, el("h3", {}, "Assumes"), el("ul", {}, ...report.assumes.map((line) => el("li", {}, `${capital(line)}.`)))));
  fill(byId("findings"), ...findingCards(report));
  byId("verdict").className = byId("pill").className = report.verdict;
  byId("pill").textContent = `${titles[report.verdict]}${report.provisional ? ", so far" : ""}`;
}

/** A verdict on an earlier level must not pass for this one's. */
function showBusy() {
  const current = isCurrent();
  document.body.dataset.verdict = current ? state.report?.verdict : "checking";
  document.body.dataset.settled = String(current && state.report?.settled);
  byId("proof").setAttribute("aria-busy", String(!current));
}

export function startVerdict() {
  on(["report"], showReport);
  on(["report", "outline", "level"], showBusy);
}
