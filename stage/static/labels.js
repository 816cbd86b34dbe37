// A plot's labels. One that stands beside a mark moves up or down, by as little as it can, to be read.
/** @import { Scale } from "./canvas.js" */
/** @import { Theme } from "./types.js" */
import { FONT, themed } from "./theme.js";

/**
 * @typedef {{ x: Scale, y: Scale }} Axes
 * @typedef {{ left: number, right: number, top: number, bottom: number }} Box
 * @typedef {object} Label
 * @property {string[]} lines
 * @property {number} x
 * @property {number} top
 * @property {number} size
 * @property {"left" | "center" | "right"} align
 * @property {string} color
 * @property {boolean} isFixed it is centred on what it names, as in a cell or a node
 * @typedef {{ x: (number | null)[], y: (number | null)[], text: string[], textfont: object, textposition: string }} Texts
 */

const LINE = 1.3; // of the type's size, as Plotly has it
const BASELINE = 0.75;
const SMALLEST = 10; // px
const FURTHEST = 2.2; // lines. Beyond that a label would seem to name something else.
const MOST_MOVED = 150;
const GAP = 3; // px between a bar and its label

/** @param {Label} label */
const heightOf = ({ lines, size }) => (LINE * (lines.length - 1) + 1) * size;

/**
 * Each line with where its baseline lies.
 * @param {Label} label
 */
export const linesOf = ({ lines, top, size }) =>
  lines.map((text, k) => ({ text, y: top + (BASELINE + LINE * k) * size }));

/**
 * @param {Axes} axes
 * @param {Texts} trace
 * @param {Theme} theme
 * @returns {Label[]}
 */
export function textLabels(axes, { x, y, text, textfont, textposition }, theme) {
  const { color, size } = /** @type {{ textfont: { color: string | string[], size: number } }} */ (
    themed({ textfont }, theme)
  ).textfont;
  const [row, side] = textposition.split(" ");
  const align = side === "left" ? "right" : side === "right" ? "left" : "center";
  return text.flatMap((words, i) => {
    const [across, down] = [axes.x.pixel(x[i] ?? Number.NaN), axes.y.pixel(y[i] ?? Number.NaN)];
    if (!words || !axes.x.holds(across) || !axes.y.holds(down)) return [];
    /** @type {Label} */
    const label = {
      lines: words.split("\n"),
      x: across,
      top: down,
      size,
      align,
      color: Array.isArray(color) ? color[i] : color,
      isFixed: textposition === "middle center",
    };
    return { ...label, top: down - heightOf(label) * ({ top: 1, bottom: 0 }[row] ?? 0.5) };
  });
}

/**
 * Beyond the bar's end, and shrunk towards its thickness.
 * @param {CanvasRenderingContext2D} pen
 * @param {Axes} axes
 * @param {string} words
 * @param {Box} bar where `top` and `right` are its end
 * @param {boolean} isLying
 * @param {Theme} theme
 * @returns {Label[]}
 */
export function barLabels(pen, axes, words, { left, right, bottom, top }, isLying, theme) {
  const [across, down] = isLying ? [right, (top + bottom) / 2] : [(left + right) / 2, top];
  if (!axes.x.holds(across) || !axes.y.holds(down)) return [];
  /** @type {Label} */
  const label = {
    lines: words.split("\n"),
    x: across,
    top: down,
    size: 12 * theme.zoom,
    align: "center",
    color: theme.color("var(--ink)"),
    isFixed: false,
  };
  const full = boxOf(pen, label);
  const share = Math.abs(isLying ? (bottom - top) / heightOf(label) : (right - left) / (full.right - full.left));
  label.size = Math.max(SMALLEST, label.size * Math.min(1, share));
  if (!isLying) return [{ ...label, top: top > bottom ? down + GAP : down - GAP - heightOf(label) }];
  const isBack = right < left;
  const align = isBack ? "right" : "left";
  return [{ ...label, x: across + (isBack ? -GAP : GAP), top: down - heightOf(label) / 2, align }];
}

/**
 * The letters alone: spaces at the ends only keep a name clear of its point.
 * @param {CanvasRenderingContext2D} pen
 * @param {Label} label
 * @returns {Box}
 */
function boxOf(pen, label) {
  pen.font = `${label.size}px ${FONT}`;
  pen.textAlign = label.align;
  const inks = label.lines.map((line) => pen.measureText(line));
  const left = label.x - Math.max(...inks.map((ink) => ink.actualBoundingBoxLeft));
  const right = label.x + Math.max(...inks.map((ink) => ink.actualBoundingBoxRight));
  return { left, right, top: label.top, bottom: label.top + heightOf(label) };
}

/** The part of a picture that labels have not taken yet. */
export class Room {
  /** @type {Box[]} */
  #taken = [];

  /** @param {Box} edges */
  constructor(edges) {
    this.edges = edges;
  }

  /** @param {Box} box */
  take(box) {
    this.#taken.push(box);
  }

  /**
   * Takes the nearest free place, and says how far that is from the box. With none near, the box stays.
   * @param {Box} box
   * @param {number} line a line's height
   */
  findFor(box, line) {
    const { edges } = this;
    const dx = Math.max(edges.left - box.left, Math.min(0, edges.right - box.right));
    const [up, down] = [edges.top - box.top, edges.bottom - box.bottom];
    const inside = Math.max(up, Math.min(0, down));
    const column = this.#taken.filter(({ left, right }) => left < box.right + dx + 1 && right > box.left + dx - 1);
    const isFree = (/** @type {number} */ dy) =>
      column.every(({ top, bottom }) => top >= box.bottom + dy - 0.5 || bottom <= box.top + dy + 0.5);
    const moves = column
      .flatMap(({ top, bottom }) => [top - box.bottom, bottom - box.top])
      .filter((dy) => dy >= up && dy <= down && Math.abs(dy - inside) <= FURTHEST * line)
      .sort((one, other) => Math.abs(one) - Math.abs(other));
    const dy = [inside, ...moves].find(isFree) ?? inside;
    this.take({ left: box.left + dx, right: box.right + dx, top: box.top + dy, bottom: box.bottom + dy });
    return { dx, dy };
  }
}

/**
 * Paints the labels, and returns them as they were placed.
 * @param {CanvasRenderingContext2D} pen
 * @param {Label[]} labels
 * @param {Room} room
 */
export function paintLabels(pen, labels, room) {
  const fixed = labels.filter(({ isFixed }) => isFixed);
  let beside = labels.filter(({ isFixed }) => !isFixed);
  if (labels.length <= MOST_MOVED) {
    for (const label of fixed) room.take(boxOf(pen, label));
    beside = beside.map((label) => {
      const { dx, dy } = room.findFor(boxOf(pen, label), label.size);
      return { ...label, x: label.x + dx, top: label.top + dy };
    });
  }
  const placed = [...fixed, ...beside];
  for (const label of placed) {
    Object.assign(pen, { font: `${label.size}px ${FONT}`, textAlign: label.align, fillStyle: label.color });
    for (const { text, y } of linesOf(label)) pen.fillText(text, label.x, y);
  }
  return placed;
}

/**
 * Moves the labels that are elements of the page: Plotly's, which have a backing, and the handles' names.
 * @param {Iterable<HTMLElement | SVGElement>} nodes
 * @param {DOMRect} origin the canvas on the page
 * @param {Room} room
 */
export function placeElements(nodes, origin, room) {
  const all = [...nodes];
  for (const node of all) node.style.removeProperty("--move");
  const boxes = all.map((node) => node.getBoundingClientRect());
  all.forEach((node, i) => {
    const { x, y, width, height } = boxes[i];
    const [left, top] = [x - origin.x, y - origin.y];
    if (!width) return;
    const { dx, dy } = room.findFor({ left, right: left + width, top, bottom: top + height }, Math.min(height, 24));
    if (dx || dy) node.style.setProperty("--move", `translate(${dx}px, ${dy}px)`);
  });
}
