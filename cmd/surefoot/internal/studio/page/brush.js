import { bounds, corners } from "./geometry.js";

/** Draws in a level's coordinates, with lines whose widths are pixels of the screen. */
export class Brush {
  /** @param {Pen} pen @param {number} dot the size of a screen pixel @param {Rect} view */
  constructor(pen, dot, view) {
    this.pen = pen;
    this.dot = dot;
    this.view = view;
  }

  /** @param {string | CanvasGradient | CanvasPattern} colour @param {Line[]} polygons */
  fill(colour, ...polygons) {
    this.pen.fillStyle = colour;
    this.pen.fill(pathOf(polygons, true));
  }

  /** @param {string} colour @param {number} width @param {Line[]} lines @param {{closed?: boolean, dashes?: number[]}} style */
  stroke(colour, width, lines, { closed = false, dashes = [] } = {}) {
    this.pen.strokeStyle = colour;
    this.pen.lineWidth = width * this.dot;
    this.pen.setLineDash(dashes.map((length) => length * this.dot));
    this.pen.stroke(pathOf(lines, closed));
  }

  /** @param {string} colour @param {string} edge @param {Line} polygon */
  outlined(colour, edge, polygon, width = 1.3) {
    this.fill(colour, polygon);
    this.stroke(edge, width, [polygon], { closed: true });
  }

  /** Draws with everything outside some polygons masked. @param {Line[]} polygons @param {() => void} draw */
  inside(polygons, draw) {
    this.pen.save();
    this.pen.clip(pathOf(polygons, true));
    draw();
    this.pen.restore();
  }

  /** Draws in pixels of the screen, with y down, from a point of the level. @param {Point} at @param {(pen: Pen) => void} draw */
  upright(at, draw) {
    this.pen.save();
    this.pen.translate(at.x, at.y);
    this.pen.scale(this.dot, -this.dot);
    this.pen.setLineDash([]);
    draw(this.pen);
    this.pen.restore();
  }

  /** Writes a tag, centred some pixels below a point. @param {Point} at @param {number} below @param {string} colour @param {string} text */
  tag(at, below, colour, text, solid = false) {
    this.upright(at, (pen) => {
      pen.font = `600 11.5px ${getComputedStyle(document.body).fontFamily}`;
      const width = pen.measureText(text).width + 14;
      pen.beginPath();
      pen.roundRect(-width / 2, below - 10, width, 20, 10);
      Object.assign(pen, { fillStyle: solid ? colour : "#ffffff", strokeStyle: solid ? "#ffffff" : colour, lineWidth: 1.2, textAlign: "center", textBaseline: "middle" });
      pen.fill();
      pen.stroke();
      pen.fillStyle = solid ? "#ffffff" : colour;
      pen.fillText(text, 0, below + 0.5);
    });
  }
}

/** @param {Line[]} lines @param {boolean} closed */
export function pathOf(lines, closed) {
  const path = new Path2D();
  for (const line of lines) {
    line.forEach(({ x, y }, i) => i ? path.lineTo(x, y) : path.moveTo(x, y));
    if (closed) path.closePath();
  }
  return path;
}

/** Points from pairs of shares of a rectangle's width and height. @param {Rect} r @param {number[]} shares @returns {Line} */
export function within(r, ...shares) {
  return shares.flatMap((u, i) => i % 2 ? [] : [{ x: r.x0 + u * (r.x1 - r.x0), y: r.y0 + shares[i + 1] * (r.y1 - r.y0) }]);
}

/** @param {Rect} r @param {number[]} shares the bottom left and the top right */
export function part(r, ...shares) {
  return bounds(within(r, ...shares));
}

/** @param {Rect} r */
export function oval(r) {
  return within(r, ...Array.from({ length: 24 }, (_, i) => [0.5 + Math.cos(i * Math.PI / 12) / 2, 0.5 + Math.sin(i * Math.PI / 12) / 2]).flat());
}

/** @param {Rect} r @param {number} most @returns {Line} */
export function rounded(r, most) {
  const radius = Math.min(most, (r.x1 - r.x0) / 2, (r.y1 - r.y0) / 2);
  return corners({ x0: r.x0 + radius, y0: r.y0 + radius, x1: r.x1 - radius, y1: r.y1 - radius }).flatMap((c, corner) =>
    [0, 1, 2, 3, 4].map((step) => {
      const angle = Math.PI * (1 + corner / 2 + step / 8);
      return { x: c.x + radius * Math.cos(angle), y: c.y + radius * Math.sin(angle) };
    }));
}

/** @param {Line} line @param {number} by @returns {Line} */
export function raised(line, by) {
  return line.map(({ x, y }) => ({ x, y: y + by }));
}

/** The band between two lines. @param {Line} a @param {Line} b */
export function ribbon(a, b) {
  return [...a, ...b.toReversed()];
}
