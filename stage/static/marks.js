// Marker shapes, for the canvas and the legend. Names and proportions are Plotly's, with a radius of 1.
import { el, icon } from "./dom.js";

const polygon = (...corners) => `M${corners.join("L")}Z`;
const cross = [[0.4, 0.4], [1.2, 0.4], [1.2, -0.4], [0.4, -0.4], [0.4, -1.2], [-0.4, -1.2]];
const plus = [...cross, ...cross.map(([x, y]) => [-x, -y])];
const star = [...Array(10).keys()].map((i) => [Math.sin, Math.cos].map((f) => -f((i * Math.PI) / 5) * (i % 2 ? 0.55 : 1.4)));
const SHAPES = {
  circle: "M1,0A1,1 0 1 1 -1,0A1,1 0 1 1 1,0Z",
  square: polygon([0.9, 0.9], [-0.9, 0.9], [-0.9, -0.9], [0.9, -0.9]),
  diamond: polygon([1.3, 0], [0, 1.3], [-1.3, 0], [0, -1.3]),
  "triangle-up": polygon([-1.2, 0.75], [1.2, 0.75], [0, -1.25]),
  "triangle-down": polygon([-1.2, -0.75], [1.2, -0.75], [0, 1.25]),
  cross: polygon(...plus),
  x: polygon(...plus.map(([x, y]) => [(x - y) * Math.SQRT1_2, (x + y) * Math.SQRT1_2])),
  star: polygon(...star),
};

export const shapeOf = (symbol = "circle") => SHAPES[symbol.replace("-open", "")] ?? SHAPES.circle;
export const hasShape = (symbol = "") => symbol.replace("-open", "") in SHAPES;
export const isOpen = (symbol = "") => symbol.endsWith("-open");
const firstOf = (value) => (Array.isArray(value) ? value[0] : value);

export function markerIcon({ symbol, color }) {
  const paint = isOpen(symbol) ? { fill: "none", stroke: firstOf(color), strokeWidth: 0.25 } : { fill: firstOf(color) };
  return icon({ d: shapeOf(symbol), transform: "scale(6)", ...paint });
}

function traceIcon(trace) {
  const area = trace.fillcolor ?? trace.colorscale?.[0][1] ?? (trace.type === "bar" && firstOf(trace.marker.color));
  if (area) return icon({ d: "M-8,-6H8V6H-8Z", fill: area, stroke: trace.line?.color, opacity: trace.opacity });
  if (trace.mode !== "lines") return markerIcon(trace.marker ?? {});
  const strokeDasharray = { dash: "7 5", dot: "3 3", dashdot: "8 3 3 3" }[trace.line.dash];
  return icon({ d: "M-10,0H10", stroke: trace.line.color, strokeWidth: 3, strokeDasharray });
}

/** An HTML legend wraps well and costs Plotly nothing. */
export function legendOf(traces) {
  const named = new Map(traces.filter((trace) => trace.name).map((trace) => [trace.name, trace]));
  const items = [...named].slice(0, 14).map(([name, trace]) => el("span", { title: name }, traceIcon(trace), name));
  return named.size > items.length ? [...items, el("span", {}, `+${named.size - items.length}`)] : items;
}
