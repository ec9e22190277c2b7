import { centre, clamp, corners, grown, holds, plus } from "./geometry.js";
import { themeOf } from "./palette.js";
import { emit, state } from "./state.js";

/** The middle of the view, its screen pixels for each of the level's, and its size on the screen. */
export const camera = { x: 0, y: 0, zoom: 1, width: 1, height: 1 };

/** Where the camera is gliding to. @type {{x: number, y: number, zoom: number} | undefined} */
let aim;

/** @returns {Rect} */
export function view() {
  const across = camera.width / camera.zoom / 2, up = camera.height / camera.zoom / 2;
  return { x0: camera.x - across, y0: camera.y - up, x1: camera.x + across, y1: camera.y + up };
}

/** @param {{offsetX: number, offsetY: number}} event @returns {Point} */
export function pointAt({ offsetX, offsetY }) {
  return { x: view().x0 + offsetX / camera.zoom, y: view().y1 - offsetY / camera.zoom };
}

/** @param {number} x @param {number} y */
export function moveTo(x, y, zoom = camera.zoom) {
  aim = undefined;
  Object.assign(camera, { x: clamp(x, 0, state.level.width), y: clamp(y, 0, state.level.height), zoom });
  emit("view");
}

/** Zooms so that a point stays where it is on the screen. @param {number} factor @param {Point} about */
export function zoomBy(factor, about = camera) {
  const zoom = clamp(camera.zoom * factor, Math.min(zoomToFit(whole()) / 1.5, 0.5), 16), shrink = camera.zoom / zoom;
  moveTo(about.x + (camera.x - about.x) * shrink, about.y + (camera.y - about.y) * shrink, zoom);
}

/** @returns {Rect} */
function whole() {
  return { x0: 0, y0: 0, x1: state.level.width, y1: state.level.height };
}

/** @param {Rect} r */
function zoomToFit(r) {
  return Math.min(camera.width / (r.x1 - r.x0), camera.height / (r.y1 - r.y0)) * 0.9;
}

export function fitAll() {
  glideTo(centre(whole()), Math.min(zoomToFit(whole()), 16));
}

/** The zoom at which the level is comfortable to read and to play. */
export function naturalZoom() {
  const { player } = state.outline, size = Math.max(player.height, player.jump_speed ** 2 / player.gravity / 6);
  const all = zoomToFit(whole());
  return Math.min(all * size >= 16 ? all : Math.max(camera.height / state.level.height * 1.15, 24 / size), Math.max(44, camera.height / 16) / size);
}

/** The middle of a view that is as near to a point as it can be without showing more than it must of what is outside the level. @param {Point} p @param {number} zoom */
function framed(p, zoom) {
  const { width, height } = state.level, across = camera.width / zoom / 2, up = camera.height / zoom / 2;
  const highest = themeOf(state.level).indoors ? height - up * 0.7 : Infinity;
  return { x: 2 * across >= width ? width / 2 : clamp(p.x, across, width - across), y: 2 * up >= height ? Math.max(height / 2, up * 0.55) : clamp(p.y, up * 0.8, highest) };
}

/** Shows the start. */
export function home() {
  const zoom = naturalZoom();
  aim = undefined;
  Object.assign(camera, framed(plus(state.level.start, { x: 0, y: camera.height / zoom / 7 }), zoom), { zoom });
  emit("view");
}

/** Brings a rectangle into view, if it is not. @param {Rect} r */
export function reveal(r) {
  const zoom = Math.min(camera.zoom, zoomToFit(grown(r, 20)));
  if (!corners(r).every((p) => holds(grown(view(), -40 / camera.zoom), p))) glideTo(framed(centre(r), zoom), zoom);
}

/** Goes to a point at a zoom that it can be seen at. @param {Point} p */
export function visit(p) {
  const zoom = Math.max(camera.zoom, naturalZoom());
  glideTo(framed(p, zoom), zoom);
}

/** Keeps the feet low in the view, or high if the goal is far below, and looks ahead of a long fall. @param {Point} feet @param {number} facing @param {number} fallen since the last summit */
export function follow(feet, facing, fallen) {
  const zoom = Math.max(camera.zoom, naturalZoom()), leeway = camera.height / zoom / 7, { start, goals } = state.level, { player } = state.outline;
  const descends = goals.length > 0 && start.y - goals[0].y1 > 7 * leeway, jump = player.jump_speed ** 2 / player.gravity / 2;
  const eye = feet.y - (descends ? leeway : 0) - clamp(fallen - 1.5 * jump, 0, 2 * leeway);
  glideTo(framed({ x: feet.x + facing * camera.width / zoom / 8, y: clamp(camera.y, eye - leeway / 2, eye + leeway) }, zoom), zoom);
}

/** @param {Point} p @param {number} zoom */
function glideTo({ x, y }, zoom) {
  aim = { x, y, zoom };
  emit("view");
}

/** Takes the camera part of the way to its aim. @param {number} seconds since the last frame */
export function glide(seconds) {
  if (!aim) return;
  const near = Math.hypot(aim.x - camera.x, aim.y - camera.y) * camera.zoom < 0.5 && Math.abs(aim.zoom / camera.zoom - 1) < 0.002;
  const share = near || !state.run && matchMedia("(prefers-reduced-motion)").matches ? 1 : 1 - Math.exp(-seconds * (state.run ? 6 : 12));
  camera.x += (aim.x - camera.x) * share;
  camera.y += (aim.y - camera.y) * share;
  camera.zoom *= (aim.zoom / camera.zoom) ** share;
  if (share === 1) aim = undefined;
  emit("view");
}
