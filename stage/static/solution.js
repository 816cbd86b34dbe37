// The full solution: sentences, aligned lines, tables and pictures, under the buttons that hand it in.
/** @import { Chapter, Field, Line, Marked, Opened, Part, Solution, Tabulated } from "./types.js" */
/** @import { Context, Form } from "./form.js" */
import { Blanks } from "./blanks.js";
import { button, el } from "./dom.js";
import { Gallery } from "./gallery.js";
import { light } from "./lights.js";
import { followTheme } from "./stage.js";
import { Trail } from "./trail.js";
import { math, workedLine } from "./worked.js";

const PRINTED_WIDTH = 670; // px between the margins of A4, which is narrower than Letter
const SMALLEST = 0.8; // of the type's size, on screen. What is wider still can be scrolled.
const FEW_ROWS = 10; // a table of no more is never split between pages
const TRAIL_WIDTH = 620; // px

export class SolutionView {
  #page = el("article");
  /** @type {Solution | undefined} */
  #shown;
  /** @type {{ line: Line, chapter: number, at: number }[]} a path begins with a place in this list */
  #lines = [];
  #litChapter = 0;
  #isBlank = false;
  #summary = el("p", { class: "bh-summary", role: "status" });
  #inView = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) if (isIntersecting) fit(target, SMALLEST);
  });

  /**
   * @param {Context} context
   * @param {Form} tools
   */
  constructor(context, tools) {
    this.context = context;
    this.tools = tools;
    this.gallery = new Gallery(this.#page, context);
    this.trail = new Trail(this.#page, {
      words: () => context.words,
      line: (path) => this.#lines[Number(path)]?.line,
      open: (path) => this.#open(path),
      light: (opened) => this.#light(opened),
      actions: () => [],
      over: roomAt,
    });
    this.blanks = new Blanks(this.#page, context);
    tools.node.className = "bh-handing";
    const bar = el("div", { class: "bh-pinned" }, tools.node, this.#summary);
    this.node = el("div", {}, bar, this.#page, this.trail.node);
    this.node.addEventListener("print", () => this.gallery.drawAll().then(print));
    for (const type of ["pointerover", "focusin"]) {
      this.#page.addEventListener(type, ({ target }) => this.#noteChapter(target), true);
    }
    requestAnimationFrame(() => this.node.isConnected && this.#watchSurroundings());
  }

  /** @param {Field} field */
  update = ({ fields = [], solution, marked }) => {
    this.tools.draw(fields);
    if (solution?.token !== this.#shown?.token || Boolean(marked) !== this.#isBlank) this.#draw(solution, marked);
    if (marked) this.blanks.show(marked);
    const toFirst = marked?.first && button(this.context.words.toFirst, () => this.blanks.goToFirst());
    if (this.#summary.firstChild?.textContent !== marked?.summary) {
      this.#summary.replaceChildren(...(marked ? [marked.summary, toFirst || ""] : []));
    }
  };

  /**
   * @param {Solution} [solution]
   * @param {Marked | null} [marked]
   */
  #draw(solution, marked) {
    this.#shown = solution;
    this.#isBlank = Boolean(marked);
    this.#lines = [];
    this.trail.forget();
    this.gallery.clear();
    this.#page.classList.toggle("bh-paper", this.#isBlank);
    this.#page.replaceChildren(...(solution ? this.#whole(solution) : []));
    this.node.dataset.solution = solution?.token ?? "";
    this.#refit();
  }

  /**
   * The answer stands first on screen, and last on paper.
   * @param {Solution} solution
   */
  #whole({ title, chapters }) {
    const sections = chapters.map((chapter, i) => this.#chapter(chapter, i));
    sections.at(-1)?.classList.add("bh-answer");
    const help = el("p", { class: "bh-remark bh-unprinted" }, this.context.words.openHelp);
    const shown = sections.filter((section) => section.childElementCount > 1);
    return [el("h1", {}, title), ...(this.#isBlank ? [] : [help]), ...shown];
  }

  /**
   * @param {Chapter} chapter
   * @param {number} index
   */
  #chapter({ title, parts }, index) {
    const section = el("section", { "data-chapter": index }, el("h2", {}, title));
    for (const part of parts) {
      if (part.line || part.blank) {
        if (!section.lastElementChild?.matches(".bh-aligned"))
          section.append(el("div", { class: "bh-aligned bh-fitted" }));
        section.lastElementChild?.append(this.#entry(part, index), ...this.#remarks());
      } else if (part.table) section.append(this.#table(part.table, index), ...this.#remarks());
      else if (part.picture) section.append(this.gallery.hang(part.picture, index));
      else section.append(el("p", {}, part.text));
    }
    return section;
  }

  /**
   * @param {Part} part
   * @param {number} chapter
   */
  #entry({ line, at = 0, blank, math: symbol, text = "" }, chapter) {
    if (line) return workedLine(line, String(this.#lines.push({ line, chapter, at }) - 1));
    if (blank) return this.blanks.line(blank);
    return symbol ? math(symbol) : text;
  }

  #remarks() {
    return this.#isBlank ? [this.blanks.remarks()] : [];
  }

  /**
   * @param {Tabulated} table
   * @param {number} chapter
   */
  #table({ title, header, rows, chosen }, chapter) {
    const content = (/** @type {Part} */ entry) => this.#entry(entry, chapter);
    /** @type {(entry: Part, i: number, j: number) => HTMLElement} */
    const cell = (entry, i, j) => el("td", { class: chosen.includes(`${i},${j}`) && "bh-won" }, content(entry));
    const heads = header.map((entry) => el("th", { scope: "col" }, content(entry)));
    const body = rows.map((row, i) => el("tr", {}, ...row.map((entry, j) => cell(entry, i, j))));
    const table = el(
      "table",
      { "aria-label": title || undefined },
      el("thead", {}, el("tr", {}, heads)),
      el("tbody", {}, body),
    );
    const caption = title && el("p", { class: "bh-title" }, title);
    return el(
      "div",
      { class: rows.length <= FEW_ROWS && "bh-short" },
      caption,
      el("div", { class: "bh-fitted" }, table),
    );
  }

  /** @param {string} path */
  #open(path) {
    const [first, ...places] = path.split(".").map(Number);
    const { chapter, at } = this.#lines[first];
    return this.context.host.open(this.#shown?.token ?? "", chapter, [at, ...places]);
  }

  /** @param {EventTarget | null} target */
  #noteChapter(target) {
    const section = target instanceof Element ? target.closest("[data-chapter]") : null;
    if (section && !this.trail.node.matches(":popover-open"))
      this.#litChapter = Number(section.getAttribute("data-chapter"));
  }

  /** @param {Opened} [opened] */
  #light(opened) {
    for (const view of this.gallery.views()) light(view);
    this.gallery.views(this.#litChapter).forEach((view, i) => {
      light(view, opened?.lights[i]);
    });
  }

  /** Each chapter is fitted when it is in view. */
  #refit() {
    this.#inView.disconnect();
    if (this.node.matches(".bh-printing")) return;
    for (const section of this.#page.querySelectorAll("section")) this.#inView.observe(section);
  }

  /** @param {boolean} isPrinting */
  #dress(isPrinting) {
    this.node.classList.toggle("bh-printing", isPrinting);
    this.#page.style.width = isPrinting ? `${PRINTED_WIDTH}px` : "";
    if (isPrinting) fit(this.#page, 0);
    else this.#refit();
    this.gallery.drawAll();
  }

  #watchSurroundings() {
    const closed = new AbortController();
    const { signal } = closed;
    addEventListener("beforeprint", () => this.#dress(true), { signal });
    addEventListener("afterprint", () => this.#dress(false), { signal });
    addEventListener("resize", () => this.#page.style.width || this.#dress(false), { signal });
    document.fonts.addEventListener("loadingdone", () => this.#refit(), { signal });
    followTheme(
      this.#page,
      () => this.gallery.drawAll(),
      () => {
        closed.abort();
        this.#inView.disconnect();
        this.gallery.clear();
      },
    );
  }
}

/**
 * Where the trail goes: over the line that a number was clicked in.
 * @param {Element} operand
 */
function roomAt(operand) {
  const { left, top, height } = (operand.closest(".bh-line") ?? operand).getBoundingClientRect();
  return new DOMRect(left, top, TRAIL_WIDTH, height);
}

/**
 * Lines and tables that are still too wide get smaller type.
 * @param {Element} within
 * @param {number} smallest
 */
function fit(within, smallest) {
  const blocks = [.../** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(".bh-fitted"))];
  for (const block of blocks) block.style.fontSize = "";
  const shares = blocks.map((block) => block.clientWidth / block.scrollWidth);
  blocks.forEach((block, i) => {
    if (shares[i] < 1) block.style.fontSize = `${Math.max(0.98 * shares[i], smallest)}em`;
  });
}
