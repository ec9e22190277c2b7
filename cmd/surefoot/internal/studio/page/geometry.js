/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/** @param {Point[]} points @returns {Rect} */
export function bounds(points) {
  const r = { x0: Infinity, y0: Infinity, x1: -Infinity, y1: -Infinity };
  for (const { x, y } of points) {
    r.x0 = Math.min(r.x0, x); r.x1 = Math.max(r.x1, x);
    r.y0 = Math.min(r.y0, y); r.y1 = Math.max(r.y1, y);
  }
  return r;
}

/** Anticlockwise from the bottom left. @param {Rect} r @returns {Point[]} */
export function corners({ x0, y0, x1, y1 }) {
  return [{ x: x0, y: y0 }, { x: x1, y: y0 }, { x: x1, y: y1 }, { x: x0, y: y1 }];
}

/** @param {Rect} r @returns {Point} */
export function centre(r) {
  return { x: (r.x0 + r.x1) / 2, y: (r.y0 + r.y1) / 2 };
}

/** @param {Rect} r @param {number} by @returns {Rect} */
export function grown(r, by) {
  return { x0: r.x0 - by, y0: r.y0 - by, x1: r.x1 + by, y1: r.y1 + by };
}

/** @param {Rect} a @param {Rect} b */
export function meet(a, b) {
  return a.x0 <= b.x1 && b.x0 <= a.x1 && a.y0 <= b.y1 && b.y0 <= a.y1;
}

/** @param {Rect} r @param {Point} p */
export function holds(r, p) {
  return r.x0 <= p.x && p.x <= r.x1 && r.y0 <= p.y && p.y <= r.y1;
}

/** @param {Point} p @param {Point} by @returns {Point} */
export function plus(p, by) {
  return { x: p.x + by.x, y: p.y + by.y };
}

/** @param {Point} a @param {Point} b @param {number} share @returns {Point} */
export function between(a, b, share) {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

/** @param {Point} a @param {Point} b */
export function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** The point from a to b that is nearest to p. @param {Point} a @param {Point} b @param {Point} p */
export function nearestOn(a, b, p) {
  const along = ((p.x - a.x) * (b.x - a.x) + (p.y - a.y) * (b.y - a.y)) / (distance(a, b) ** 2 || 1);
  return between(a, b, clamp(along, 0, 1));
}

/** @param {Point[]} points @returns {[Point, Point][]} */
export function sides(points) {
  return points.map((p, i) => [p, points[(i + 1) % points.length]]);
}

/** @param {Point[]} points */
export function anticlockwise(points) {
  const area = sides(points).reduce((sum, [a, b]) => sum + a.x * b.y - b.x * a.y, 0);
  return area < 0 ? points.toReversed() : points;
}

/** The heights at which a polygon's sides cross an upright line. @param {Point[]} points @param {number} x */
export function crossings(points, x) {
  return sides(points).filter(([a, b]) => a.x <= x !== b.x <= x).map(([a, b]) => between(a, b, (x - a.x) / (b.x - a.x)).y);
}

/** @param {Point[]} points @param {Point} p */
export function encloses(points, p) {
  return crossings(points, p.x).filter((y) => y > p.y).length % 2 === 1;
}

/** @param {Point[]} points */
export function isBox(points) {
  return points.length === 4 && sides(points).every(([a, b]) => a.x === b.x || a.y === b.y);
}

/** The part of a polygon on one side of an upright line. @param {Point[]} points @param {number} x @param {number} side -1 for the left */
export function cutAt(points, x, side) {
  return sides(points).flatMap(([a, b]) => {
    const here = (a.x - x) * side, there = (b.x - x) * side;
    return [...here >= 0 ? [a] : [], ...here * there < 0 ? [{ x, y: between(a, b, here / (here - there)).y }] : []];
  });
}

/** The player's box with its feet at a point. @param {Player} player @param {Point} feet @returns {Rect} */
export function bodyAt(player, feet) {
  return { x0: feet.x - player.width / 2, y0: feet.y, x1: feet.x + player.width / 2, y1: feet.y + player.height };
}

/** The size of a level's tiles, or undefined if it has none. @param {Level} level @returns {Point | undefined} */
export function tileOf({ tile_size: size, source: { tile_width: x, tile_height: y } }) {
  if (size) return { x: size, y: size };
  return x && y ? { x, y } : undefined;
}

/** Whether a shape keeps to the cells of a level that has a tile size. @param {Level} level @param {Pick<Shape, "kind" | "motion" | "roams"> | undefined} shape */
export function isTiled(level, shape) {
  return !!level.tile_size && !!shape && !shape.motion && !shape.roams && !["item", "target"].includes(shape.kind);
}

/** Whether a shape is drawn as part of the land, and not as a thing of its own. @param {Shape} shape */
export function isTerrain(shape) {
  return shape.kind === "solid" && !shape.motion && !["block", "pillar", "tower", "beam"].includes(shape.look ?? "");
}
