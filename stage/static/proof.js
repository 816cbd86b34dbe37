// A derivation's lines so far, each with its reason. The MathML comes from our own formulas.
/** @import { Panel } from "./types.js" */
import { el } from "./dom.js";
import { math } from "./worked.js";

/** @typedef {Panel & { title: string, lines: { pieces: string[], reason: string }[], cited: number[] }} Proof */

export class ProofView {
  kind = "proof";
  node = el("figure", { class: "bh-panel" });
  #list = el("ol", { class: "bh-proof", tabindex: 0 });
  /** @type {Proof | undefined} */
  panel;

  /** @param {Proof} panel */
  set(panel) {
    if (panel.key === this.panel?.key) return;
    this.panel = panel;
    const lines = panel.lines.map(({ pieces, reason }, i) => {
      const formula = el("span", { class: "bh-rest" }, ...pieces.map((piece) => math(piece)));
      const parts = [el("span", {}, `(${i + 1})`), formula, el("small", {}, reason)];
      return el("li", { class: panel.cited.includes(i) && "bh-cited" }, parts);
    });
    this.#list.replaceChildren(...lines);
    this.node.replaceChildren(el("figcaption", {}, el("b", {}, panel.title)), this.#list);
  }

  /** The newest line is in view, with as many whole lines before it as fit. */
  measure() {
    const list = this.#list;
    list.style.paddingBottom = "";
    const hidden = list.scrollHeight - list.clientHeight;
    const lines = [...list.querySelectorAll("li")];
    const top = (lines.find(({ offsetTop }) => offsetTop >= hidden) ?? lines.at(-1))?.offsetTop ?? 0;
    if (hidden > 0) list.style.paddingBottom = `${Math.max(top - hidden, 0)}px`;
    list.scrollTop = top;
  }

  draw() {}

  remove() {
    this.node.remove();
  }
}
