// A function's source with some lines lit, and under it the values of the names on those lines.
/** @import { CodePanel, Listing, NamedValue, Words } from "./types.js" */
import { el } from "./dom.js";

/** @param {string[]} texts plain and changed by turns */
const marked = (texts) => texts.map((text, i) => (i % 2 ? el("b", {}, text) : text));
const bottomOf = (/** @type {HTMLElement} */ node) => node.offsetTop + node.offsetHeight;

export class ListingView {
  kind = "code";
  #title = el("figcaption");
  #lines = el("ol", { class: "bh-source", tabindex: 0, translate: "no" });
  #values = el("dl", { class: "bh-values", tabindex: 0, translate: "no" });
  #note = el("p", { class: "bh-code-note" });
  node = el("figure", { class: "bh-panel bh-listing" }, this.#title, this.#lines, this.#values, this.#note);
  /** @type {CodePanel | undefined} */
  panel;
  #placedFor = "";

  /** @param {{ words: Words }} stage */
  constructor(stage) {
    this.stage = stage;
    this.node.addEventListener("pointerover", ({ target }) => this.#point(target));
    this.node.addEventListener("pointerleave", () => this.#point(null));
  }

  /** @param {CodePanel} panel */
  set(panel) {
    if (panel.key === this.panel?.key) return;
    const { words } = this.stage;
    if (panel.listing !== this.panel?.listing) this.#list(panel.listing);
    this.panel = panel;
    panel.listing.lines.forEach(({ number }, i) => {
      this.#lines.children[i].classList.toggle("bh-ran", panel.lit.includes(number));
    });
    this.#values.replaceChildren(...panel.values.map(valueRow));
    this.#values.hidden = !panel.values.length;
    this.#values.ariaLabel = words.codeValues;
    this.#note.textContent = [panel.values.length && words.codeKey, panel.note].filter(Boolean).join(" ");
  }

  measure() {
    const placing = `${this.panel?.key} ${this.node.clientWidth} ${this.node.clientHeight}`;
    if (placing === this.#placedFor) return;
    this.#placedFor = placing;
    this.#endOnWholeRow();
    this.#scrollToLit();
  }

  #endOnWholeRow() {
    const values = this.#values;
    const spare =
      this.node.clientHeight - this.#lines.scrollHeight - this.#title.offsetHeight - this.#note.offsetHeight;
    values.style.height = "";
    values.style.setProperty("--spare", `${spare}px`);
    values.scrollTop = 0;
    const cut = [...values.querySelectorAll("div")].find((row) => bottomOf(row) > values.clientHeight + 1);
    if (cut && cut.offsetTop > cut.offsetHeight) values.style.height = `${cut.offsetTop}px`;
  }

  /** As little as brings the most lit lines into view, with no line cut in two. Other lines' comments give way first. */
  #scrollToLit() {
    const list = this.#lines;
    const lines = [...list.querySelectorAll("li")];
    const lit = lines.filter((line) => line.classList.contains("bh-ran"));
    list.style.height = "";
    list.classList.remove("bh-crowded");
    const needed = lit.length ? bottomOf(lit[lit.length - 1]) - lit[0].offsetTop : 0;
    list.classList.toggle("bh-crowded", needed > list.clientHeight);
    const room = list.clientHeight + 1;
    const within = (/** @type {HTMLElement[]} */ among, /** @type {number} */ top) =>
      among.filter((line) => line.offsetTop >= top && bottomOf(line) <= top + room);
    const counts = lines.map(({ offsetTop }) => within(lit, offsetTop).length);
    const top = lines[counts.indexOf(Math.max(...counts))].offsetTop;
    const lowest = within(lines, top).at(-1);
    if (lowest && list.scrollHeight > room) list.style.height = `${bottomOf(lowest) - top}px`;
    list.scrollTop = top;
  }

  draw() {}

  remove() {
    this.node.remove();
  }

  /** @param {Listing} listing */
  #list({ name, file, about, lines }) {
    this.#title.replaceChildren(el("b", {}, name), el("span", {}, file));
    const items = lines.map(({ number, indent, tokens, comment }, i) => {
      const words = tokens.map(([text, style]) =>
        style ? el("span", { class: `bh-${style}-word`, "data-name": style === "name" && text }, text) : text,
      );
      const parts = [tokens.length > 0 && el("code", {}, words), comment && el("small", {}, `# ${comment}`)];
      if (i === 0) parts.push(el("small", { class: "bh-about" }, about));
      const item = el("li", { "data-line": number }, parts);
      item.style.setProperty("--indent", String(indent));
      return item;
    });
    this.#lines.replaceChildren(...items);
  }

  /**
   * A name under the pointer stands out wherever it is, in the code and among the values.
   * @param {EventTarget | null} target
   */
  #point(target) {
    const name = target instanceof Element ? target.closest("[data-name]")?.getAttribute("data-name") : null;
    for (const node of this.node.querySelectorAll("[data-name]")) {
      node.classList.toggle("bh-named", node.getAttribute("data-name") === name);
    }
  }
}

/** @param {NamedValue} value */
function valueRow({ name, owner, changed, was, now }) {
  const before = was ? [el("span", { class: "bh-was" }, was, " → ")] : [];
  const parts = [el("dt", {}, name), el("dd", {}, before, el("span", {}, marked(now)))];
  return el("div", { class: changed && "bh-changed", "data-name": owner }, parts);
}
