// A function's source with some lines lit, and under it the values of the names on those lines.
/** @import { CodePanel, Listing, NamedValue, Words } from "./types.js" */
import { el } from "./dom.js";

/** @param {string[]} texts plain and changed by turns */
const marked = (texts) => texts.map((text, i) => (i % 2 ? el("b", {}, text) : text));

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

  /** The lit lines are in view, or the last of them if not all fit. No line is cut at the top. */
  measure() {
    const list = this.#lines;
    const placing = `${this.panel?.key} ${list.clientWidth} ${list.clientHeight}`;
    if (placing === this.#placedFor) return;
    this.#placedFor = placing;
    list.style.paddingBottom = "";
    const lines = [...list.querySelectorAll("li")];
    const last = lines.findLast((line) => line.classList.contains("bh-ran"));
    const hidden = last ? last.offsetTop + last.offsetHeight - list.clientHeight : 0;
    const top = lines.find(({ offsetTop }) => offsetTop >= hidden)?.offsetTop ?? 0;
    const short = top - (list.scrollHeight - list.clientHeight);
    if (short > 0) list.style.paddingBottom = `${short}px`;
    list.scrollTop = top;
  }

  draw() {}

  remove() {
    this.node.remove();
  }

  /** @param {Listing} listing */
  #list({ name, file, lines }) {
    this.#title.replaceChildren(el("b", {}, name), el("span", {}, file));
    const items = lines.map(({ number, indent, tokens, comment }) => {
      const words = tokens.map(([text, style]) =>
        style ? el("span", { class: `bh-${style}-word`, "data-name": style === "name" && text }, text) : text,
      );
      const parts = [tokens.length > 0 && el("code", {}, words), comment && el("small", {}, `# ${comment}`)];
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
function valueRow({ name, changed, was, now }) {
  const before = was ? [el("span", { class: "bh-was" }, was.join(""), " → ")] : [];
  const owner = name.replace(/^exp\(|[.)].*/g, "");
  const parts = [el("dt", {}, name), el("dd", {}, before, el("span", {}, marked(now)))];
  return el("div", { class: changed && "bh-changed", "data-name": owner }, parts);
}
