// Following a number back. Pointing at one lights what it stands for, and a click opens the line that made it.
/** @import { Line, Opened, Words } from "./types.js" */
import { button, el } from "./dom.js";
import { workedLine } from "./worked.js";

/**
 * A path is a line's place and then that of each operand opened, with dots between.
 * @typedef {object} Source
 * @property {() => Words} words
 * @property {(path: string) => Line | undefined} line one that is on show
 * @property {(path: string) => Promise<Opened>} open
 * @property {(opened?: Opened) => void} light
 * @property {(opened: Opened) => HTMLElement[]} actions what can be done about an origin
 * @property {(from: Element) => DOMRect} over the room that the trail may cover
 */

const LEAST_WIDTH = 440; // px
const MARGIN = 6; // px

export class Trail {
  node = el("section", { class: "bh-trail", role: "dialog", tabindex: -1, popover: "manual" });
  /** @type {Map<string, Promise<Opened>>} */
  #known = new Map();
  #path = "";
  #pointed = "";
  /** @type {Element | null} the number that was clicked first */
  #from = null;

  /**
   * @param {HTMLElement} lines holds elements with a `data-path`, and within them operands with a `data-at`
   * @param {Source} source
   */
  constructor(lines, source) {
    this.source = source;
    for (const holder of [lines, this.node]) {
      holder.addEventListener("click", (event) => this.#chosen(event));
      holder.addEventListener("keydown", (event) => this.#onKey(event));
      holder.addEventListener("pointerover", (event) => this.#point(pathOf(event.target)));
      holder.addEventListener("focusin", (event) => this.#point(pathOf(event.target)));
      holder.addEventListener("pointerleave", () => this.#point(""));
      holder.addEventListener("focusout", () => this.#point(""));
    }
    addEventListener("scroll", () => this.#path && this.#place(), { capture: true, passive: true });
  }

  /** The lines are about to change, so paths will mean other numbers. */
  forget() {
    this.#known.clear();
    this.#close();
  }

  /** @param {Event} event */
  #chosen({ target }) {
    const operand = target instanceof Element ? target.closest("[data-at]") : null;
    if (!operand) return;
    if (!this.node.contains(operand)) this.#from = operand;
    this.#show(pathOf(operand));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key === "Escape" && this.#path) this.#leave();
    else if (event.key === "Backspace" && this.#path) this.#back();
    else if (["Enter", " "].includes(event.key) && isOperand(event.target)) this.#chosen(event);
    else return;
    event.preventDefault();
  }

  /**
   * While a number is open, it stays lit unless another is pointed at.
   * @param {string} path
   */
  async #point(path) {
    const lit = path || this.#path;
    this.#pointed = lit;
    const opened = lit ? await this.#opened(lit) : undefined;
    if (this.#pointed === lit) this.source.light(opened);
  }

  /** @param {string} path */
  #opened(path) {
    const lost = () => {
      this.#known.delete(path);
      return { lights: [], text: this.source.words().lost };
    };
    /** @type {Promise<Opened>} */
    const opened = this.#known.get(path) ?? this.source.open(path).catch(lost);
    this.#known.set(path, opened);
    return opened;
  }

  /** @param {string} path */
  async #show(path) {
    this.#path = path;
    const places = path.split(".");
    const paths = places.map((_, i) => places.slice(0, i + 1).join("."));
    const levels = await Promise.all(paths.slice(1).map((one) => this.#opened(one)));
    if (this.#path !== path) return;
    const lines = [this.source.line(paths[0]), ...levels.map(({ line }) => line)];
    const [parent, opened] = [lines.at(-2), levels[levels.length - 1]];
    const above = parent && workedLine(parent, paths.at(-2));
    for (const operand of above?.querySelectorAll(`[data-at="${places.at(-1)}"]`) ?? []) operand.classList.add("bh-on");
    const crumbs = lines.slice(0, -2).map((line, i) => button(line?.label || "…", () => this.#show(paths[i + 1])));
    const below = opened.line
      ? el("div", { class: "bh-aligned" }, workedLine(opened.line, path))
      : this.#origin(opened);
    this.node.replaceChildren(this.#head(crumbs), el("div", { class: "bh-aligned bh-parent" }, above), below);
    this.node.dataset.opened = path;
    this.node.ariaLabel = this.source.words().trail;
    if (!this.node.matches(":popover-open")) this.node.showPopover();
    this.#place();
    this.node.focus({ preventScroll: true });
    this.#point("");
  }

  /** @param {HTMLElement[]} crumbs */
  #head(crumbs) {
    const words = this.source.words();
    const back = button(`‹ ${words.back}`, () => this.#back());
    const close = button("✕", () => this.#leave(), { "aria-label": words.close, title: words.close });
    return el("header", {}, back, el("nav", {}, crumbs), close);
  }

  /** @param {Opened} opened */
  #origin(opened) {
    const sentence = el("p", {}, opened.text, " ", this.source.actions(opened));
    if (!opened.rows) return sentence;
    const { header, rows, column } = opened.rows;
    /** @type {(tag: "th" | "td", cells: string[]) => HTMLElement} */
    const row = (tag, cells) =>
      el(
        "tr",
        {},
        cells.map((cell, j) => el(tag, { class: j === column && "bh-lit" }, cell)),
      );
    const body = rows.map((cells) => row("td", cells));
    const table = el("table", {}, el("thead", {}, row("th", header)), el("tbody", {}, body));
    return el("div", {}, sentence, el("div", { class: "bh-sheet" }, table));
  }

  /** Over the working, so that the picture stays in view. It grows upwards where it needs more room. */
  #place() {
    if (!this.#from?.isConnected) return;
    const room = this.source.over(this.#from);
    const width = Math.min(Math.max(room.width, LEAST_WIDTH), innerWidth - 2 * MARGIN);
    Object.assign(this.node.style, { width: `${width}px`, minHeight: `${room.height}px` });
    const top = Math.min(room.top, Math.max(room.bottom, 0) - this.node.offsetHeight);
    /** @type {(at: number, last: number) => string} */
    const within = (at, last) => `${Math.max(MARGIN, Math.min(at, last - MARGIN))}px`;
    this.node.style.left = within(room.left, innerWidth - width);
    this.node.style.top = within(top, innerHeight - this.node.offsetHeight);
  }

  #back() {
    const shorter = this.#path.slice(0, this.#path.lastIndexOf("."));
    if (shorter.includes(".")) this.#show(shorter);
    else this.#leave();
  }

  #leave() {
    const from = /** @type {HTMLElement | null} */ (this.#from);
    this.#close();
    from?.focus({ preventScroll: true });
  }

  #close() {
    if (this.node.matches(":popover-open")) this.node.hidePopover();
    if (this.#pointed) this.source.light();
    this.#path = this.#pointed = "";
    this.#from = null;
  }
}

/** @param {EventTarget | null} target */
function isOperand(target) {
  return target instanceof Element && target.hasAttribute("data-at");
}

/**
 * Of the operand that this is part of, or else of its line.
 * @param {EventTarget | null} target
 */
function pathOf(target) {
  if (!(target instanceof Element)) return "";
  const line = target.closest("[data-path]")?.getAttribute("data-path");
  const place = target.closest("[data-at]")?.getAttribute("data-at");
  return line ? [line, place].filter(Boolean).join(".") : "";
}
