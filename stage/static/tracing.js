// HTML redrawn as plain SVG from where the browser has laid it out: fills, rules, icons, handles and text.

const SVG = "http://www.w3.org/2000/svg";
const UNDRAWN = "button, canvas, .bh-graph, .bh-ghost, .bh-sliced";

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function shape(tag, attributes, ...children) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {DOMRect} box */
export const placed = ({ x, y, width, height }) => ({ x, y, width, height });

/**
 * What falls inside the box, in the coordinates around it.
 * @param {DOMRect} box
 * @param {Node[]} children
 */
export function clipped(box, ...children) {
  return shape("svg", { ...placed(box), viewBox: Object.values(placed(box)).join(" ") }, ...children);
}

/** @type {(box: DOMRect, other: DOMRect) => boolean} */
const overlaps = (box, other) => box.bottom >= other.top && box.top <= other.bottom;

export class Tracer {
  #pen = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })
  );

  /** @param {string} paper the colour behind everything */
  constructor(paper) {
    this.paper = paper;
  }

  /**
   * In the window's coordinates.
   * @param {Node} node
   * @param {DOMRect} room what is scrolled out of this is left out
   * @returns {SVGElement[]}
   */
  trace(node, room) {
    if (node instanceof Text) return this.#text(node);
    if (!(node instanceof Element) || node.matches(UNDRAWN) || !node.checkVisibility()) return [];
    const box = node.getBoundingClientRect();
    if (node instanceof SVGSVGElement) return [icon(node, box)];
    if (node.matches("tbody tr") && !overlaps(box, room)) return [];
    const style = getComputedStyle(node);
    const clips = style.overflow !== "visible";
    // A table's head stays above the rows that scroll under it.
    const children = [...node.childNodes].toSorted((a, b) => +(a.nodeName === "THEAD") - +(b.nodeName === "THEAD"));
    const inside = children.flatMap((child) => this.trace(child, clips ? box : room));
    const own = node.matches(".bh-handle") ? this.#handle(box, style) : this.#fillAndRules(box, style);
    return [...own, ...(clips ? [clipped(box, ...inside)] : inside)];
  }

  /**
   * @param {DOMRect} box
   * @param {CSSStyleDeclaration} style
   */
  #fillAndRules(box, style) {
    const whole = placed(box);
    const left = Number.parseFloat(style.borderLeftWidth);
    const below = Number.parseFloat(style.borderBottomWidth);
    const parts = [
      { ...whole, ...this.#fill(style.backgroundColor) },
      { ...whole, width: left, ...this.#fill(style.borderLeftColor) },
      { ...whole, y: box.bottom - below, height: below, ...this.#fill(style.borderBottomColor) },
    ];
    const seen = parts.filter((part) => part.width && part.height && part["fill-opacity"]);
    return seen.map((part) => shape("rect", { ...part, "shape-rendering": "crispEdges" }));
  }

  /**
   * A ring with a halo, and a dot.
   * @param {DOMRect} box
   * @param {CSSStyleDeclaration} style
   */
  #handle(box, style) {
    const centre = { cx: box.x + box.width / 2, cy: box.y + box.height / 2 };
    const thickness = Number.parseFloat(style.borderLeftWidth);
    const ring = { ...centre, r: (box.width - thickness) / 2, fill: "none" };
    return [
      shape("circle", { ...ring, stroke: this.paper, "stroke-width": 2 * thickness }),
      shape("circle", { ...ring, stroke: style.color, "stroke-width": thickness }),
      shape("circle", { ...centre, r: 2, fill: style.color }),
    ];
  }

  /**
   * Each line is held to its width on screen, since the file may be shown in another font.
   * @param {Text} text
   */
  #text(text) {
    const style = getComputedStyle(/** @type {Element} */ (text.parentElement));
    this.#pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const ascent = this.#pen.measureText("").fontBoundingBoxAscent;
    const look = { ...this.#fill(style.color), "font-size": style.fontSize, "font-weight": style.fontWeight };
    return linesOf(text).map((line) => {
      const { x, y, width } = line.getBoundingClientRect();
      const fit = { textLength: width, lengthAdjust: "spacingAndGlyphs" };
      return shape("text", { x, y: y + ascent, ...fit, ...look }, line.toString());
    });
  }

  /**
   * A mixed colour is computed in a notation that drawing programs do not read, so it is painted and read back.
   * @param {string} color
   */
  #fill(color) {
    this.#pen.clearRect(0, 0, 1, 1);
    this.#pen.fillStyle = color;
    this.#pen.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = this.#pen.getImageData(0, 0, 1, 1).data;
    return { fill: `rgb(${red},${green},${blue})`, "fill-opacity": alpha / 255 };
  }
}

/**
 * @param {SVGSVGElement} original
 * @param {DOMRect} box
 */
function icon(original, box) {
  const paths = [...original.children].map((path) => {
    const copy = /** @type {SVGElement} */ (path.cloneNode());
    const { fill, stroke } = getComputedStyle(path);
    Object.assign(copy.style, { fill, stroke });
    return copy;
  });
  return shape("svg", { ...placed(box), viewBox: original.getAttribute("viewBox") ?? "" }, ...paths);
}

/**
 * A range for each line that the text wraps to, without the spaces at its ends.
 * @param {Text} text
 */
function linesOf(text) {
  /** @type {Map<number, Range>} */
  const byTop = new Map();
  for (const { index, 0: letter } of text.data.matchAll(/\S/gu)) {
    const range = new Range();
    range.setStart(text, index);
    range.setEnd(text, index + letter.length);
    const top = Math.round(range.getBoundingClientRect().top);
    if (!byTop.has(top)) byTop.set(top, range);
    byTop.get(top)?.setEnd(text, index + letter.length);
  }
  return [...byTop.values()];
}
