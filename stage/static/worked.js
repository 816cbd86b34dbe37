// The worked numbers. The MathML comes from our own templates, with users' text already escaped.
import { el } from "./dom.js";

const EQUALS = '<mo form="infix">=</mo>';
const SIZES = [1.3, 1.15, 1, 0.92, 0.84, 0.76];

function math(inner, name) {
  const holder = el("span", { class: name });
  holder.innerHTML = `<math>${inner}</math>`;
  return holder;
}

/** label: formula = numbers = result, in pieces that wrap. */
export function workedLine({ label, formula, numbers, result, unit }) {
  const after = (before, pieces) => pieces.map((piece, i) => (before.length && !i ? EQUALS + piece : piece));
  const answer = after([...formula, ...numbers], result ? [result] : []).map((piece) => math(piece, "bh-result"));
  if (unit) answer.at(-1)?.append(` ${unit}`);
  const pieces = [...formula, ...after(formula, numbers)].map((piece) => math(piece));
  return el("div", { class: "bh-line" }, label && el("span", { class: "bh-label" }, label), pieces, answer);
}

export class WorkedView {
  node = el("section", { class: "bh-worked", tabindex: 0 });

  set(lines, key) {
    if (key !== this.key) this.node.replaceChildren(...lines.map(workedLine));
    this.key = key;
    this.node.hidden = !lines.length;
  }

  /** The largest type at which every line is in view, and above the normal size, unbroken.
   * While steps play it only shrinks, so that it holds still. */
  fit(afresh) {
    const { node } = this;
    if (afresh) this.size = 0;
    for (; ; this.size++) {
      node.style.fontSize = `${SIZES[this.size]}em`;
      const fits = node.scrollHeight <= node.clientHeight + 1 && node.scrollWidth <= node.clientWidth + 1;
      const wraps = () => [...node.children].some((line) => line.lastChild.offsetTop >= line.firstChild.offsetTop + line.firstChild.offsetHeight);
      if ((fits && (SIZES[this.size] <= 1 || !wraps())) || this.size === SIZES.length - 1) return;
    }
  }
}
