// What the pointer does in the view: pan, zoom, select, drag and place.

import { camera, moveTo, pointAt, zoomBy } from "./camera.js";
import { byId } from "./dom.js";
import { commit, gripOf } from "./edits.js";
import { finishTyping } from "./fields.js";
import { bounds, centre, distance, isTerrain, isTiled, nearestOn, sides } from "./geometry.js";
import { newGesture } from "./link.js";
import { pickAt } from "./pick.js";
import { draggingPin, planting } from "./plan.js";
import { stopRun } from "./play.js";
import { beginSpots, endSpots } from "./spots.js";
import { emit, select, shapeOf, state } from "./state.js";
import { chooseTool } from "./toolbar.js";
import { boxFor, floorNear, snapped, tools } from "./tools.js";
import { canvas } from "./view.js";

/** @typedef {{move: (to: Point, event: PointerEvent) => void, end: (moved: boolean, event: PointerEvent) => void}} Drag */

/** @type {(Drag & {from: {x: number, y: number}, moved: boolean}) | undefined} */
let drag;

/** @param {Point} from @param {Picked | undefined} picked what a mere click selects @returns {Drag} */
function panning(from, picked) {
  return {
    move: (to) => moveTo(camera.x + from.x - to.x, camera.y + from.y - to.y),
    end: (moved, event) => moved || event.button !== 0 || select(picked),
  };
}

/** @param {Point} from @returns {Drag} */
function placing(from) {
  const tool = tools[state.tool];
  state.ghost = tool.make(boxFor(tool, from));
  return {
    move: (to) => state.ghost = tool.make(boxFor(tool, from, to)),
    end(_, event) {
      const edit = state.ghost, made = edit?.remove ? undefined : edit?.put?.[0];
      if (edit?.frame || edit?.put?.length || edit?.remove?.length) commit({ ...edit, label: `add the ${tool.name.toLowerCase()}` });
      if (!event.shiftKey) chooseTool("select");
      select(made && { type: "shape", id: made.id });
    },
  };
}

/** @param {Point} from @param {Picked} picked @param {import("./edits.js").Grip} grip @returns {Drag} */
function moving(from, picked, grip) {
  const gesture = newGesture(), shape = shapeOf(picked), whole = picked.type !== "shape" || (picked.point ?? picked.side) === undefined;
  const box = picked.type === "goal" ? state.level.goals[picked.index] : bounds(shape?.points ?? [state.level.start]);
  let last = { x: 0, y: 0 };
  select(picked);
  return {
    move(to, event) {
      if (!state.spots) beginSpots(grip, from, gesture);
      const by = snapped({ x: (to.x - from.x) * grip.axes.x, y: (to.y - from.y) * grip.axes.y }, event.altKey);
      if (event.shiftKey) by[Math.abs(by.x) < Math.abs(by.y) ? "x" : "y"] = 0;
      const floor = whole && !event.altKey && !isTiled(state.level, shape) ? floorNear({ x: centre(box).x + by.x, y: box.y0 + by.y }, 6 / camera.zoom, shape?.id) : undefined;
      if (floor !== undefined) by.y = Math.ceil(16 * (floor - box.y0)) / 16;
      if (distance(by, last) === 0) return;
      last = by;
      commit({ ...grip.moved(by), gesture, label: `${whole ? "move" : "reshape"} ${grip.name}` });
      // Corners may have gone, and the rest been numbered anew.
      if (shape && shapeOf(picked)?.points.length !== shape.points.length) select({ type: "shape", id: shape.id });
    },
    end: endSpots,
  };
}

/** Whether dragging something moves it. The land fills the view, so its inside is for panning until it is selected. @param {Picked | undefined} picked */
function isMovable(picked) {
  const shape = shapeOf(picked);
  if (picked?.type !== "shape" || !shape) return picked !== undefined && picked.type !== "leg";
  return (picked.point ?? picked.side) !== undefined || !isTerrain(shape) && shape.kind !== "zone"
    || shape === shapeOf(state.selection) && !["ground", "brick", "rock"].includes(shape.look ?? "") && !shape.ceiling;
}

/** @param {PointerEvent} event */
function press(event) {
  if (state.run?.timing === "" || drag) return;
  finishTyping();
  stopRun();
  const from = pointAt(event), picked = pickAt(from), grip = event.button === 0 && isMovable(picked) ? gripOf(picked, event.altKey) : undefined;
  let begun = picked && grip && state.tool === "select" ? moving(from, picked, grip) : panning(from, picked);
  if (event.button === 0 && state.tool !== "select") begun = state.outline.design ? planting(from) : placing(from);
  else if (event.button === 0 && picked?.type === "pin") begun = draggingPin(from, picked.table);
  drag = { ...begun, from: { x: event.clientX, y: event.clientY }, moved: false };
  state.hover = undefined;
  canvas.setPointerCapture(event.pointerId);
}

/** @param {Picked | undefined} picked */
function cursorFor(picked) {
  if (picked?.type === "pin") return "ew-resize";
  const axes = isMovable(picked) ? gripOf(picked)?.axes : undefined;
  if (!axes) return picked?.type === "leg" ? "pointer" : "grab";
  return axes.x && axes.y ? "move" : axes.x ? "ew-resize" : "ns-resize";
}

/** @param {PointerEvent} event */
function move(event) {
  const at = pointAt(event), tool = tools[state.tool];
  byId("position").textContent = `x ${Math.round(at.x)}, y ${Math.round(at.y)}`;
  if (drag) {
    drag.moved ||= distance(drag.from, { x: event.clientX, y: event.clientY }) > 3;
    if (drag.moved) drag.move(at, event);
  } else if (tool) {
    state.ghost = state.outline.design ? undefined : tool.make(boxFor(tool, at));
    canvas.style.cursor = "crosshair";
  } else if (!state.run) {
    const picked = pickAt(at);
    state.hover = isMovable(picked) || picked?.type === "leg" ? picked : undefined;
    canvas.style.cursor = cursorFor(picked);
  }
  emit("view");
}

/** @param {PointerEvent} event */
function release(event) {
  drag?.end(drag.moved, event);
  drag = undefined;
  emit("view", "selection");
}

/** @param {MouseEvent} event */
function addPoint(event) {
  const at = pointAt(event), picked = pickAt(at), shape = shapeOf(picked);
  if (state.run || picked?.type !== "shape" || picked.side === undefined || !shape) return;
  const [a, b] = sides(shape.points)[picked.side], isFree = !isTiled(state.level, shape), near = snapped(nearestOn(a, b, at), isFree);
  // On a slope of tiles the new corner keeps to the side of a cell.
  const corner = isFree || a.x === b.x ? nearestOn(a, b, near) : { x: near.x, y: a.y + (b.y - a.y) * (near.x - a.x) / (b.x - a.x) };
  commit({ label: "add a point", put: [{ ...shape, points: shape.points.toSpliced(picked.side + 1, 0, corner) }] });
  select({ type: "shape", id: shape.id, point: picked.side + 1 });
}

/** A pinch on a touchpad comes with the control key. @param {WheelEvent} event */
function wheel(event) {
  event.preventDefault();
  const scale = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
  if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) moveTo(camera.x + (event.deltaX || event.deltaY) * scale / camera.zoom, camera.y);
  else zoomBy(Math.exp(-event.deltaY * scale * (event.ctrlKey ? 0.008 : 0.0015)), pointAt(event));
}

export function startPointer() {
  canvas.addEventListener("pointerdown", press);
  canvas.addEventListener("pointermove", move);
  canvas.addEventListener("pointerup", release);
  canvas.addEventListener("pointercancel", release);
  canvas.addEventListener("dblclick", addPoint);
  canvas.addEventListener("wheel", wheel, { passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("pointerleave", () => {
    state.hover = state.ghost = undefined;
    emit("view");
  });
}
