// The controls that float over the view: the tools, the layers, the zoom and the line of advice.

import { fitAll, zoomBy } from "./camera.js";
import { byId, el, fill, icon } from "./dom.js";
import { emit, on, shapeOf, state } from "./state.js";
import { tools } from "./tools.js";

/** @type {Record<string, [string, string]>} */
export const layers = {
  tubes: ["Tubes", "Every flight of the witness, from early to late"],
  windows: ["Windows", "The ground that each jump works from"],
  buffers: ["Buffers", "The ground that each jump needs, to run up and to land"],
  envelope: ["Envelope", "How high the head can get from each ground"],
  ground: ["Reach", "Blue ground can be reached, dashed ground cannot, and orange ground is a softlock"],
};

/** A plan can hold only some kinds of thing. @param {string} name */
function isOffered(name) {
  return name === "select" || !state.outline.design || !!tools[name].thing;
}

/** @param {string} name */
export function chooseTool(name) {
  if (!isOffered(name)) return;
  state.tool = name;
  state.ghost = state.hover = undefined;
  emit("tool");
}

/** @param {string} name */
export function toggleLayer(name) {
  state.layers[name] = !state.layers[name];
  emit("tool");
}

function advice() {
  const picked = state.selection;
  if (state.run) return "";
  if (state.outline.design) return state.tool === "select" ? "Drag a pin, or add a thing. The level is worked out back from its goal." : "Click where it should be.";
  if (state.spots) return "The level is proven at each green dot, and refuted at each cross.";
  if (state.tool !== "select") return `${tools[state.tool].name}: click to place, or drag out its size. Shift places more.`;
  if (shapeOf(picked)) return "Drag a corner or a side. Double-click a side to add a point.";
  if (picked || state.outline.undo) return "";
  return "Drag any edge or thing, and the proof follows. Click a jump to read it.";
}

function render() {
  fill(byId("tools"), ...Object.entries({ select: { name: "Select", key: "v" }, ...tools }).filter(([name]) => isOffered(name)).map(([name, tool]) => el("button", {
    class: "quiet square", "data-key": name, "aria-label": tool.name, "aria-pressed": String(name === state.tool), "aria-keyshortcuts": tool.key,
    "data-tip": `${tool.name}  ${tool.key.toUpperCase()}`, click: () => chooseTool(name),
  }, icon(name))));
  fill(byId("layers"), ...Object.entries(layers).map(([name, [label, help]], i) => el("button", {
    class: `quiet layer ${name}`, "data-key": name, "aria-pressed": String(state.layers[name]), title: `${help} (${i + 1})`, click: () => toggleLayer(name),
  }, label)));
}

export function startToolbar() {
  render();
  on(["tool", "outline"], render);
  on(["outline"], () => isOffered(state.tool) || chooseTool("select"));
  on(["tool", "selection", "outline", "run", "level"], () => byId("advice").textContent = advice());
  byId("zoom-in").onclick = () => zoomBy(1.4);
  byId("zoom-out").onclick = () => zoomBy(1 / 1.4);
  byId("fit").onclick = fitAll;
}
