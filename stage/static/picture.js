// The panels on show as one SVG, or as a PNG made from it.
/** @import { Label } from "./labels.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Theme } from "./types.js" */

import { axesOf, isOutlined } from "./canvas.js";
import { linesOf } from "./labels.js";
import { plotly } from "./library.js";
import { FONT, themed } from "./theme.js";
import { clipped, placed, shape, Tracer } from "./tracing.js";

/**
 * @typedef {{ source: string, x: number[], y: number[], smooth: boolean }} Surface
 * @typedef {{ symbol?: string, size: number | number[], line?: object }} Marker
 * @typedef {{ type?: string, mode?: string, marker?: Marker }} Trace
 * @typedef {object} Plot
 * @property {{ image?: Surface, clouds: Trace[], traces: Trace[], painted: number }} panel
 * @property {HTMLElement & { layout: object }} graph
 * @property {HTMLElement} body
 * @property {Theme} theme
 * @property {number[]} size
 * @property {Label[]} labels
 * @typedef {{ toImage(figure: object, options: object): Promise<string> }} Plotly
 */

const PNG_SCALE = 2;
const TRIANGLE_SCALE = 1.18; // gives Plotly's triangle the area of the one in marks.js

/**
 * Placed as on the canvas. Plotly's own images do not follow a reversed axis.
 * @param {Plot} plot
 */
function surface({ panel: { image }, graph }) {
  const axes = image && axesOf(graph);
  if (!axes) return [];
  const [left, right] = image.x.map(axes.x.pixel);
  const [bottom, top] = image.y.map(axes.y.pixel);
  const drawn = shape("image", {
    href: image.source,
    width: 1,
    height: 1,
    preserveAspectRatio: "none",
    transform: `matrix(${right - left} 0 0 ${bottom - top} ${left} ${top})`,
    style: `image-rendering: ${image.smooth ? "auto" : "pixelated"}`,
  });
  return [clipped(new DOMRect(axes.x.start, axes.y.start, axes.x.length, axes.y.length), drawn)];
}

/**
 * As on the canvas, a crowd of points has no outlines, and a triangle is as heavy as the other shapes.
 * @param {Trace} trace
 */
function asPainted(trace) {
  if (trace.mode !== "markers" || !trace.marker) return trace;
  const marker = { ...trace.marker };
  if (!isOutlined(trace)) marker.line = { width: 0 };
  if (marker.symbol?.startsWith("triangle")) {
    const { size } = marker;
    marker.size = Array.isArray(size) ? size.map((one) => TRIANGLE_SCALE * one) : TRIANGLE_SCALE * size;
  }
  return { ...trace, marker };
}

/**
 * The canvas paints its traces in order and under the rest. Plotly would put all bars under all lines.
 * @param {Plot["panel"]} panel
 */
function layered({ clouds, traces, painted }) {
  let zorder = 0;
  const marks = [...clouds, ...traces.slice(0, painted)].filter(({ mode }) => mode !== "text");
  const below = marks.map((trace, i, all) => {
    if (i && (trace.type === "bar") !== (all[i - 1].type === "bar")) zorder++;
    return { ...asPainted(trace), text: undefined, zorder };
  });
  return [...below, ...traces.slice(painted).map((trace) => ({ ...trace, zorder }))];
}

/**
 * Where the canvas has put it.
 * @param {Label} label
 */
function written(label) {
  const anchor = { left: "start", center: "middle", right: "end" }[label.align];
  const look = { x: label.x, fill: label.color, "font-size": label.size, "text-anchor": anchor };
  return linesOf(label).map(({ text, y }) => shape("text", { ...look, y, style: "white-space: pre" }, text));
}

/**
 * Plotly draws the canvas's points and lines too, so that they stay vectors.
 * @param {Plot} plot
 */
async function plotSvg(plot) {
  const { panel, graph, body, theme, labels } = plot;
  const [width, height] = plot.size;
  const room = body.getBoundingClientRect();
  const scale = Math.min(1, room.width / width, room.height / height); // a drawing that scrolls is saved whole
  const group = shape("g", { transform: `translate(${room.x},${room.y}) scale(${scale})` }, ...surface(plot));
  const data = themed(layered(panel), theme);
  const options = { format: "svg", width, height, imageDataOnly: true };
  const text = await /** @type {Plotly} */ (plotly()).toImage({ data, layout: structuredClone(graph.layout) }, options);
  group.append(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
  group.append(...labels.flatMap(written));
  return group;
}

/**
 * @param {Blob} file
 * @returns {Promise<string>}
 */
function dataUrl(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.readAsDataURL(file);
  });
}

/** The page's font as a style sheet, since a label in a wider one overruns its box. */
async function embeddedFont() {
  // A notebook may have style sheets from other hosts, which cannot be read.
  const own = [...document.styleSheets].filter(({ href }) => !href || href.startsWith(location.origin));
  const rules = own.flatMap((sheet) => [...sheet.cssRules]);
  const face = rules
    .filter((rule) => rule instanceof CSSFontFaceRule)
    .find(({ style }) => FONT.startsWith(style.getPropertyValue("font-family")) && !style.cssText.includes("italic"));
  const source = face?.cssText.match(/url\("(.+?)"\)/)?.[1];
  if (!face || !source) return "";
  const response = await fetch(new URL(source, face.parentStyleSheet?.href ?? document.baseURI));
  return face.cssText.replace(source, await dataUrl(await response.blob()));
}

/**
 * The smallest box around these.
 * @param {Element[]} parts
 */
function around(parts) {
  const boxes = parts.map((part) => part.getBoundingClientRect());
  const left = Math.floor(Math.min(...boxes.map((box) => box.left)));
  const top = Math.floor(Math.min(...boxes.map((box) => box.top)));
  const right = Math.ceil(Math.max(...boxes.map((box) => box.right)));
  const bottom = Math.ceil(Math.max(...boxes.map((box) => box.bottom)));
  return new DOMRect(left, top, right - left, bottom - top);
}

/**
 * All is measured before anything is awaited, so a scroll or a step meanwhile cannot part the layers.
 * @param {Stage} stage
 */
export async function svgOf(stage) {
  const parts = [...stage.pin.node.querySelectorAll(".bh-panel, .bh-versus")].filter((part) => part.checkVisibility());
  const whole = around(parts);
  const paper = stage.theme.color("var(--paper)");
  const tracer = new Tracer(paper);
  const overlay = parts.flatMap((part) => tracer.trace(part, whole));
  const views = [...stage.pin.board.views, ...stage.board.views].filter((view) => view.panel.kind === "plot");
  const plots = await Promise.all(views.map((view) => plotSvg(/** @type {Plot} */ (/** @type {unknown} */ (view)))));
  const font = shape("style", {}, await embeddedFont().catch(() => "")); // a picture can be saved with no server
  const ground = shape("rect", { ...placed(whole), fill: paper });
  const size = { width: whole.width, height: whole.height, viewBox: Object.values(placed(whole)).join(" ") };
  const svg = shape("svg", { ...size, "font-family": FONT }, font, ground, ...plots, ...overlay);
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
}

/** @param {Stage} stage */
export async function pngOf(stage) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(await svgOf(stage)) });
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}
