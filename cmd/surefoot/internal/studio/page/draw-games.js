// Encounters, drawn over the view on a board of their own.

import { Brush, oval, rounded } from "./brush.js";
import { drawPlayer, drawThing } from "./draw-things.js";
import { centre, corners, grown } from "./geometry.js";
import { colours, faint, themeOf } from "./palette.js";
import { state } from "./state.js";

const board = { x0: 0, y0: 0, x1: 640, y1: 400 }, field = { x0: 40, y0: 60, x1: 600, y1: 330 };
const light = "#e8edf4", muted = "#9ca8b9", mint = "#4cc9a0", coral = "#ff7d70";

/** @param {Brush} brush @param {number} x @param {number} y @param {string} text @param {CanvasTextAlign} align */
function write(brush, x, y, text, colour = light, size = 15, align = "center") {
  brush.upright({ x, y }, (pen) => {
    Object.assign(pen, { font: `600 ${size / brush.dot}px ${getComputedStyle(document.body).fontFamily}`, fillStyle: colour, textAlign: align, textBaseline: "middle" });
    pen.fillText(text, 0, 0);
  });
}

/** @param {number} x @param {number} y @param {number} across half the width @param {number} up @returns {Rect} */
function around(x, y, across, up = across) {
  return { x0: x - across, y0: y - up, x1: x + across, y1: y + up };
}

/** Each draws the field, and returns the score and how to play. @param {Brush} brush @param {Rally} rules @param {RallyState} now */
function rally(brush, rules, now) {
  const across = (field.x1 - field.x0) / rules.width, up = (field.y1 - field.y0) / rules.height, ball = field.y0 + now.Y * up;
  brush.stroke("#465266", 1.5, [rounded(grown(field, 7), 6)], { closed: true });
  brush.inside([corners({ ...grown(field, 6), x0: 0, x1: board.x1 })], () => {
    brush.fill(mint, rounded(around(field.x0 - 10, field.y0 + now.Paddle * up, 4, Math.max(rules.paddle_reach * up, 3)), 4));
    brush.fill(coral, rounded(around(field.x1 + 10, ball, 4, 18), 4));
  });
  brush.fill(light, oval(around(field.x0 + now.X * across, ball, 6)));
  return [`${now.Returns} of ${rules.returns} returns`, "↑ and ↓ move the paddle"];
}

/** @param {Brush} brush @param {Duel} rules @param {DuelState} now */
function duel(brush, rules, now) {
  const shown = rules.stack.slice(now.Next, now.Next + 12), step = 46, left = 320 - step * (shown.length - 1) / 2;
  shown.forEach((number, i) => {
    brush.fill(i > 1 ? "#2d3646" : now.OpponentsTurn ? coral : mint, rounded(around(left + i * step, 170, 21, 30), 6));
    write(brush, left + i * step, 170, String(number), i > 1 ? light : colours.ink, 16);
  });
  const hidden = rules.stack.length - now.Next - shown.length;
  if (hidden > 0) write(brush, 320, 115, `and ${hidden} more`, muted, 13);
  write(brush, 200, 270, `You ${now.Player}`, mint, 26);
  write(brush, 430, 270, `Opponent ${now.Opponent}`, coral, 26);
  return [`End at least ${rules.margin} lower`, now.OpponentsTurn ? "The opponent chooses" : "← takes one number, and → takes two"];
}

/** @param {Brush} brush @param {Skirmish} rules @param {SkirmishState} now @param {string} held */
function skirmish(brush, rules, now, held) {
  const scale = (field.x1 - field.x0) / rules.length, floor = 120, at = (/** @type {number} */ x) => field.x0 + x * scale;
  /** @param {Rect} box @param {Omit<Shape, "id" | "points">} fields */
  const thing = (box, fields) => drawThing(brush, { id: "", points: corners(box), ...fields }, { theme: themeOf(state.level) });
  /** @param {Rect} box @param {number} share @param {string} colour */
  const bar = (box, share, colour) => {
    brush.fill("#2d3646", corners(box));
    brush.fill(colour, corners({ ...box, x1: box.x0 + Math.max(share, 0) * (box.x1 - box.x0) }));
  };
  brush.fill("#465266", rounded({ x0: field.x0 - 16, y0: floor - 8, x1: field.x1 + 16, y1: floor }, 4));
  if (held.includes("J")) brush.fill(faint(mint, 0.3), rounded(around(at(now.Hero.X), floor + 20, rules.hero.range * scale, 20), 8));
  rules.packs.forEach((pack, i) => now.Taken[i] || thing(around(at(pack.x), floor + 10, 10), { kind: "item", heals: pack.heal }));
  rules.enemies.forEach((enemy, i) => {
    const { X, Health } = now.Enemies[i];
    if (Health <= 0) return;
    thing(around(at(X), floor + 14, 15, 14), { kind: "target", harmful: true });
    bar(around(at(X), floor + 50 + 7 * i, 16, 2), Health / enemy.health, coral);
  });
  drawPlayer(brush, around(at(now.Hero.X), floor + 17, 12, 17), held.includes("L") ? -1 : 1);
  const most = rules.packs.reduce((sum, pack) => sum + pack.heal, rules.hero.health), line = at(rules.red_line / most * rules.length);
  bar({ ...field, y0: 296, y1: 310 }, now.Hero.Health / most, mint);
  brush.stroke(coral, 2.5, [[{ x: line, y: 290 }, { x: line, y: 316 }]]);
  return [`Health ${now.Hero.Health}, red line ${rules.red_line}`, "← and → walk, and Space strikes"];
}

/** @param {Brush} over @param {GameFrame} frame @param {boolean} byHand */
export function drawGame(over, frame, byHand) {
  const game = state.level.encounters?.find((e) => e.id === frame.id), { view, pen } = over;
  if (!game) return;
  const scale = Math.min((view.x1 - view.x0) / board.x1 * 0.92, (view.y1 - view.y0) / board.y1 * 0.82), middle = centre(view);
  over.fill(faint(colours.chrome, 0.55), corners(view));
  pen.transform(scale, 0, 0, scale, middle.x - scale * board.x1 / 2, middle.y - scale * board.y1 / 2);
  const brush = new Brush(pen, over.dot / scale, board), now = frame.rally ?? frame.duel ?? frame.skirmish;
  brush.outlined("#171c25", "#465266", rounded(board, 14));
  const [score, advice] = game.rally && frame.rally && rally(brush, game.rally, frame.rally) || game.duel && frame.duel && duel(brush, game.duel, frame.duel)
    || game.skirmish && frame.skirmish && skirmish(brush, game.skirmish, frame.skirmish, frame.held) || ["", ""];
  write(brush, 32, 368, game.kind.toUpperCase(), mint, 16, "left");
  write(brush, 608, 368, score, light, 15, "right");
  write(brush, 320, 368, frame.ready ? "Get ready" : now?.Won ? "Won" : now?.Lost ? "Lost" : "", now?.Lost ? coral : light, 22);
  write(brush, 320, 27, byHand ? advice : "The proof's controller is playing", muted, 14);
}
