// Fits a figure to the room that it has: the size of its type, the number of its ticks and the titles of its axes.
import { FONT } from "./theme.js";

/**
 * @typedef {{ title?: { text?: string }, ticktext?: string[], tickvals?: number[], dtick?: number, visible?: boolean }} Axis
 * @typedef {{ meta?: { fits?: number[] }, xaxis?: Axis, yaxis?: Axis }} Layout
 */

const SMALLEST_ZOOM = 0.8;
const TITLE_SIZE = 13;
const LINE = 16; // px for a line of an axis's names or title
const AXIS = { x: 42, y: 64 }; // px that each axis takes from the other's length
const TICK_ROOM = { x: 60, y: 26 };
const FEW_TICKS = 6; // Plotly never draws fewer by itself

const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));

/**
 * The least width and height at which the labels keep apart, in type of the usual size.
 * @param {Layout} layout
 */
export function needsOf({ meta, yaxis }) {
  if (meta?.fits) return meta.fits;
  const names = yaxis?.visible === false ? [] : (yaxis?.ticktext ?? []);
  const lines = Math.max(0, ...names.map((name) => name.split("\n").length));
  return [0, names.length ? names.length * lines * (LINE - 2) + AXIS.x : 0];
}

/**
 * Type shrinks a little to fit. Past that the drawing keeps its size, and its panel scrolls.
 * @param {Layout} layout
 * @param {number[]} room
 * @param {number} wanted zoom
 */
export function fitted(layout, room, wanted) {
  const needs = needsOf(layout);
  const zoom = Math.max(SMALLEST_ZOOM, Math.min(wanted, ...needs.map((length, i) => room[i] / length)));
  const size = needs.map((length, i) => Math.max(room[i], Math.floor(length * zoom)));
  return { zoom, size };
}

/**
 * On two lines if one is too long, and cut short if two are.
 * @param {string} title
 * @param {number} length
 */
function wrapped(title, length) {
  pen.font = `${TITLE_SIZE}px ${FONT}`;
  const fits = (/** @type {string} */ text) => pen.measureText(text).width <= length;
  if (fits(title)) return title;
  const words = [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(title)];
  const cut = words.findLast(({ index }) => index > 0 && fits(title.slice(0, index)))?.index;
  const lines = [title.slice(0, cut ?? title.length / 2).trim(), title.slice(cut ?? title.length / 2).trim()];
  const shortened = (/** @type {string} */ line) => {
    let kept = line;
    while (kept.length > 2 && !fits(kept)) kept = `${kept.slice(0, -2)}…`;
    return kept;
  };
  return lines.map(shortened).join("\n");
}

/**
 * The layout with its axes fitted, and the px that a second line of each title takes.
 * @template {Layout} Own
 * @param {Own} layout
 * @param {number[]} size in px at the usual zoom
 */
export function withAxesFitted(layout, [width, height]) {
  /** @type {(axis: Axis | undefined, length: number, other: number, tick: number) => Axis | undefined} */
  const fit = (axis, length, other, tick) => {
    if (!axis || axis.visible === false) return axis;
    const nticks = Math.max(3, Math.floor((length - other) / tick) + 1);
    // A title is centred on its axis, so it may overhang by the narrower margin alone.
    const title = { ...axis.title, text: wrapped(axis.title?.text ?? "", length - other) };
    return { ...axis, title, ...(nticks < FEW_TICKS ? { nticks } : {}) };
  };
  const xaxis = fit(layout.xaxis, width, AXIS.y - 10, TICK_ROOM.x);
  const yaxis = fit(layout.yaxis, height, AXIS.x - 6, TICK_ROOM.y);
  const extra = [xaxis, yaxis].map((axis) => (axis?.title?.text?.includes("\n") ? LINE : 0));
  return { layout: xaxis && yaxis ? { ...layout, xaxis, yaxis } : layout, below: extra[0], left: extra[1] };
}
