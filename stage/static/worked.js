// The worked numbers. The MathML comes from our own templates, with users' text already escaped.
/** @import { Blanks } from "./blanks.js" */
/** @import { Blank, Line } from "./types.js" */
import { el } from "./dom.js";

const SIZES = [1, 0.92, 0.84, 0.76];
const SLACK = 1; // px

/** @type {(sign: string) => string} */
const infix = (sign) => `<mo form="infix">${sign}</mo>`;

/**
 * One piece, which never breaks. Its operands can be reached by keyboard.
 * @param {string} inner
 * @param {string} [name]
 */
export function math(inner, name) {
  const holder = el("span", { class: name });
  holder.innerHTML = `<math>${inner}</math>`;
  for (const operand of holder.querySelectorAll("[data-at]")) {
    operand.setAttribute("tabindex", "0");
    operand.setAttribute("role", "button");
  }
  return holder;
}

/**
 * label: name = formula = numbers = exact ≈ result. Its three parts are columns, so that lines align on an equals sign.
 * @param {Line} line
 * @param {string} [path] by which its operands are opened
 */
export function workedLine({ label, name, formula, numbers, exact, result, unit }, path) {
  /** @type {HTMLElement[]} */
  const pieces = [];
  /** @type {(parts: string[], sign: string, style?: string) => void} */
  const append = (parts, sign, style) => {
    const before = name || pieces.length ? infix(sign) : "";
    pieces.push(...parts.filter(Boolean).map((part, i) => math(i ? part : before + part, style)));
  };
  append(formula, "=");
  append(numbers, "=");
  append([exact], "=", "bh-result");
  append([result], exact ? "≈" : "=", "bh-result");
  if (unit) pieces.at(-1)?.append(` ${unit}`);
  const parts = [el("span", { class: "bh-label" }, label), math(name, "bh-symbol")];
  return el("div", { class: "bh-line", "data-path": path }, parts, el("span", { class: "bh-rest" }, pieces));
}

export class WorkedView {
  node = el("section", { class: "bh-worked bh-aligned", tabindex: 0 });
  /** @type {Line[]} */
  lines = [];
  /** @type {Blanks | undefined} draws and marks the lines of a quiz */
  blanks;
  #key = "";
  #size = 0;
  /** On a projector, a drawing such as a tree needs the room more than the working does. */
  yields = false;
  #hasBlanks = false;

  /**
   * @param {(Line | Blank)[]} lines
   * @param {string} key
   */
  set(lines, key) {
    const drawn = lines.length ? key : "";
    if (drawn !== this.#key) this.node.replaceChildren(...lines.flatMap((line, i) => this.#drawn(line, i)));
    this.#key = drawn;
    this.lines = lines.flatMap((line) => ("rows" in line ? [] : [line]));
    this.node.hidden = !lines.length;
    this.#hasBlanks = this.lines.length < lines.length;
    if (this.#hasBlanks) this.blanks?.show();
  }

  /**
   * @param {Line | Blank} line
   * @param {number} place
   */
  #drawn(line, place) {
    if (!("rows" in line)) return [workedLine(line, String(place))];
    return this.blanks ? [this.blanks.line(line), this.blanks.remarks()] : [];
  }

  /**
   * The type has one size, and shrinks only where the lines would otherwise be out of view. Labels stand beside their
   * lines if they can, and otherwise above. While steps play the box only grows, so that the pictures hold still.
   * @param {boolean} afresh
   */
  fit(afresh) {
    const { node } = this;
    if (afresh) {
      this.#size = this.yields && !this.#hasBlanks ? SIZES.length - 1 : 0;
      node.style.minHeight = "";
    }
    // Blanks are typed in, so they scroll sooner than shrink.
    const smallest = this.#hasBlanks ? 1 : SIZES.length - 1;
    while (!this.#fitsAt(SIZES[this.#size]) && this.#size < smallest) this.#size++;
    if (this.#hasBlanks) this.blanks?.scrollToNews();
    node.style.minHeight = `${node.offsetHeight}px`;
  }

  /** @param {number} size */
  #fitsAt(size) {
    this.node.style.fontSize = `${size}em`;
    const beside = this.#overflow(false);
    if (beside <= SLACK) return true;
    const above = this.#overflow(true);
    if (above >= beside) this.#overflow(false);
    return above <= SLACK;
  }

  /** @param {boolean} labelsAbove */
  #overflow(labelsAbove) {
    const { node } = this;
    node.classList.toggle("bh-stacked", labelsAbove);
    return Math.max(node.scrollHeight - node.clientHeight, 3 * (node.scrollWidth - node.clientWidth));
  }
}
