import { oval, raised, ribbon } from "./brush.js";
import { anticlockwise, bounds, centre, corners, grown, meet } from "./geometry.js";
import { colours, faint, legColours } from "./palette.js";
import { challenges, isBroken, legsAreStale, state, tagPoint } from "./state.js";

/** @typedef {import("./brush.js").Brush} Brush */

/** @type {Record<Reach, {colour: string, dashes: number[]}>} */
const shades = {
  reachable: { colour: colours.blue, dashes: [] },
  unreachable: { colour: colours.ink, dashes: [4, 8] },
  softlocked: { colour: colours.vermilion, dashes: [12, 7, 0.5, 7] },
  undecided: { colour: colours.orange, dashes: [0.5, 7] },
};

/** Findings that come by the dozen have a short tag or none. @type {Record<string, string>} */
const findingTags = { blocked: "Progress stops here", "dead-end": "dead end", doubt: "?", unreachable: "", undecided: "" };

/** @param {number} index */
function isLit(index) {
  return [state.selection, state.hover].some((picked) => picked?.type === "leg" && picked.index === index) || state.run?.frame?.segment === index;
}

/** @param {Leg} leg */
function colourOf(leg) {
  if (isBroken(leg)) return colours.red;
  return legsAreStale() ? colours.slate : legColours[leg.kind];
}

/** @param {Line} arc */
function summit(arc) {
  return arc.reduce((top, p, i) => p.y > arc[top].y ? i : top, 0);
}

/** Fills the band that arcs sweep. They cross near the top, so the way up and the way down are filled apart. @param {Brush} brush @param {Line[]} arcs @param {string} colour @param {number} strength */
function drawTube(brush, arcs, colour, strength) {
  const band = arcs.slice(1).flatMap((b, i) => {
    const a = arcs[i], topA = summit(a), topB = summit(b);
    return [ribbon(a.slice(0, topA + 1), b.slice(0, topB + 1)), ribbon(a.slice(topA), b.slice(topB))].map(anticlockwise);
  });
  brush.fill(faint(colour, 0.22 * strength), ...band);
  brush.stroke(faint(colour, Math.min(0.75 * strength, 1)), 1.3, [arcs[0], arcs[arcs.length - 1]]);
}

/** The parts of the proof that are in the air, where things may cover them. @param {Brush} brush */
export function drawProofBehind(brush) {
  if (state.layers.envelope) brush.stroke(faint(colours.ink, 0.5), 1.2, state.report?.envelope ?? [], { dashes: [3, 5] });
  state.legs.forEach((leg, index) => {
    if (!meet(leg.bounds, brush.view)) return;
    for (const line of state.layers.buffers ? leg.buffer : []) {
      brush.outlined(faint(colours.orange, 0.22), faint(colours.orange, 0.8), ribbon(line, raised(line, 1.25 * state.outline.player.height)), 1);
    }
    // The try that fails is drawn in its place.
    if (isBroken(leg) && state.report?.findings.some((f) => f.arc.length)) return;
    for (const arcs of state.layers.tubes || isLit(index) ? leg.flights : []) {
      drawTube(brush, arcs, colourOf(leg), isLit(index) || isBroken(leg) ? 1.7 : legsAreStale() ? 0.5 : 1);
    }
  });
}

/** The prover's jumps have no names and come by the dozen, so their tags are short. @param {Leg} leg */
function isNamed(leg) {
  return leg.name !== "jump" && leg.name !== "landing on a target";
}

/** @param {Leg} leg @param {number} number */
function fullTag(leg, number) {
  return `${number}  ${leg.name}${leg.window_ticks && !legsAreStale() ? ` · ${Math.floor(leg.window_ticks)} ticks` : ""}`;
}

/**
 * Places a tag under each take-off in view. Each gets its number, beside any that is there already, and then its name if there is room.
 * One that has no room at all has no box. @param {Rect} view @param {number} dot
 */
export function tagsIn(view, dot) {
  const tags = challenges().filter(({ leg }) => meet(grown(leg.bounds, 80 * dot), view)).map((entry) => ({ ...entry, box: /** @type {Rect | undefined} */ (undefined), isFull: false }));
  /** @param {(typeof tags)[number]} tag @param {string} text @param {number} shift */
  const fit = (tag, text, shift) => {
    const { x, y } = tagPoint(tag.leg), half = 7 + 3.5 * text.length;
    const box = { x0: x + (shift - half) * dot, y0: y - 36 * dot, x1: x + (shift + half) * dot, y1: y - 16 * dot };
    const isFree = !tags.some((other) => other !== tag && other.box && meet(other.box, box));
    if (isFree) tag.box = box;
    return isFree;
  };
  for (const tag of tags) [0, 30, -30].some((shift) => fit(tag, `${tag.number}`, shift));
  const isRoomy = state.outline.player.run_speed / dot > 170;
  for (const [i, tag] of tags.entries()) {
    const repeats = tags[i - 1]?.leg.name === tag.leg.name && !tag.leg.certified;
    tag.isFull = isRoomy && isNamed(tag.leg) && !repeats && fit(tag, fullTag(tag.leg, tag.number), 0);
  }
  return tags;
}

/** Hatches what is not modelled, where no witness may touch it. @param {Brush} brush */
export function drawFills(brush) {
  const { view } = brush, height = view.y1 - view.y0, gap = 7 * brush.dot;
  const fills = state.level.unmodelled.flatMap((thing) => thing.fills ?? []).filter((box) => meet(box, view)).map(corners);
  if (!fills.length) return;
  const stripes = /** @type {Line[]} */ ([]);
  for (let x = view.x0 - height; x < view.x1; x += gap) stripes.push([{ x, y: view.y0 }, { x: x + height, y: view.y1 }]);
  brush.fill(faint(colours.yellow, 0.3), ...fills);
  brush.inside(fills, () => brush.stroke(faint(colours.ochre, 0.7), 1.2, stripes));
  brush.stroke(colours.ochre, 1.2, fills, { closed: true });
}

/** @param {Brush} brush */
export function drawProofInFront(brush) {
  for (const { reach, points } of state.report?.ground ?? []) {
    if (!state.layers.ground && reach !== "softlocked") continue;
    brush.stroke(colours.white, 6.5, [points]);
    brush.stroke(shades[reach].colour, 4, [points], { dashes: shades[reach].dashes });
  }
  const tags = tagsIn(brush.view, brush.dot).filter(({ leg, index }) => !isBroken(leg) && (state.layers.windows || isLit(index)));
  for (const { leg } of tags) {
    if (leg.window.length) brush.outlined(colourOf(leg), colours.white, ribbon(raised(leg.window, brush.dot), raised(leg.window, -7 * brush.dot)));
  }
  for (const { leg, index, number, box, isFull } of tags.toSorted((a, b) => Number(isLit(a.index)) - Number(isLit(b.index)))) {
    if (box || isLit(index)) brush.tag(box ? centre(box) : tagPoint(leg), box ? 0 : 26, colourOf(leg), isFull || isLit(index) ? fullTag(leg, number) : `${number}`, isLit(index));
  }
  brush.stroke(faint(colours.white, 0.8), 5, state.bypass);
  brush.stroke(colours.blue, 2.4, state.bypass, { dashes: [6, 6] });
  for (const thing of state.level.unmodelled) {
    if (meet(bounds([thing]), brush.view)) brush.tag(thing, 0, colours.ochre, brush.dot < 0.5 ? `not modelled: ${thing.what}` : "!");
  }
  for (const finding of state.report?.findings ?? []) drawFinding(brush, finding);
}

/** @param {Brush} brush @param {Finding} finding */
function drawFinding(brush, finding) {
  if (finding.kind === "no-goal") return;
  const colour = finding.kind === "blocked" ? colours.red : ["softlock", "dead-end"].includes(finding.kind) ? colours.vermilion : "#a86f00";
  const ring = oval(grown(bounds([finding]), 8 * brush.dot)), lines = [[...ring, ring[0]]];
  if (finding.arc.length > 1) {
    brush.stroke(faint(colours.white, 0.8), 5, [finding.arc]);
    brush.stroke(colour, 2.4, [finding.arc], { dashes: [6, 6] });
  }
  if (finding.arc.length > 1 && finding.kind === "blocked") {
    const [a, b, c, d] = corners(grown(bounds(finding.arc.slice(-1)), 5 * brush.dot));
    lines.push([a, c], [b, d]);
  }
  brush.stroke(colours.white, 5.5, lines);
  brush.stroke(colour, 2.6, lines);
  const tag = findingTags[finding.kind] ?? finding.kind;
  if (tag) brush.tag(finding, 28, colour, tag, true);
}
