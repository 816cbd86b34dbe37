// One table panel.
import { el } from "./dom.js";
import { fitRows, trim } from "./rows.js";

export class SheetView {
  kind = "sheet";

  constructor(stage) {
    this.stage = stage;
    this.node = el("figure", { class: "bh-panel" });
  }

  set(panel) {
    if (panel.key === this.panel?.key) return;
    this.panel = panel;
    const rows = panel.rows.map((cells, i) => {
      const row = el("tr", { class: panel.highlight.includes(i) && "bh-lit" }, cells.map((cell) => el("td", {}, cell)));
      [...row.cells].forEach((cell, j) => {
        const tint = panel.tints[`${i},${j}`];
        if (tint) cell.style.background = `color-mix(in srgb, ${tint} 30%, transparent)`;
      });
      if (panel.clicks[i] && this.stage.live) {
        row.tabIndex = 0;
        row.onclick = () => this.stage.send({ type: "set", settings: panel.clicks[i] });
        row.onkeydown = (event) => event.key === "Enter" && row.click();
      }
      return row;
    });
    const head = el("thead", {}, el("tr", {}, panel.header.map((name) => el("th", { scope: "col" }, name))));
    const table = el("table", {}, head, el("tbody", {}, rows));
    this.scroller = el("div", { class: "bh-sheet", tabindex: 0, role: "group", "aria-label": panel.title }, table);
    this.counter = el("small");
    this.scroller.onscroll = () => trim(this.scroller, this.counter);
    this.node.replaceChildren(el("figcaption", { class: "bh-counted" }, el("b", {}, panel.title), this.counter), this.scroller);
    this.fresh = true;
  }

  measure() {
    fitRows(this.scroller, this.fresh);
    trim(this.scroller, this.counter);
    this.fresh = false;
  }

  draw() {}

  remove() {
    this.node.remove();
  }
}
