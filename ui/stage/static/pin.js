// Pin to compare: a frozen frame beside the live one, with the settings that differ named.
import { Board } from "./board.js";
import { el } from "./dom.js";

export class Pin {
  constructor(stage) {
    this.stage = stage;
    // The pinned board sees the stage as it was, and cannot be edited.
    this.frozen = { live: false };
    this.board = new Board(this.frozen);
    this.titles = [el("p", { class: "bh-versus" }), el("p", { class: "bh-versus" })];
    this.sides = [this.board, stage.board].map((board, i) => el("div", { class: "bh-side" }, this.titles[i], board.node));
    this.node = el("div", { class: "bh-sides" }, this.sides);
    this.clear();
  }

  get on() {
    return Boolean(this.frame);
  }

  toggle() {
    const { scene, words, shown } = this.stage;
    if (this.on) this.clear();
    else {
      this.frame = shown;
      Object.assign(this.frozen, { scene, words });
    }
    this.stage.refresh(true);
  }

  clear() {
    this.frame = null;
    this.board.clear();
    this.sides[0].hidden = this.titles[1].hidden = true;
  }

  /** With half the room, a frame keeps its main pictures only. */
  narrowed(frame) {
    if (!this.on) return frame;
    const areas = frame.panels.map((panel, i) => (panel.kind === "plot" ? 100 : 1) * (frame.layout.split("abcdefghijklmnopqrstuv"[i]).length - 1));
    const panels = frame.panels.filter((_, i) => areas[i] === Math.max(...areas)).slice(0, 4);
    const row = "abcd".slice(0, panels.length);
    const layout = row.length > 2 || !frame.worked.length ? row : `${row}/${row}/${"w".repeat(row.length)}`;
    return { ...frame, panels, layout };
  }

  draw(frame, afresh) {
    if (!this.on) return;
    const { scene, words, theme } = this.stage;
    const pinned = this.narrowed(this.frame);
    const described = ({ settings, sweeps, opening }, { step }) => {
      const all = { ...settings, [words.step]: `${step}` };
      if (sweeps && step !== opening) delete all[sweeps]; // the step has taken it to another value, which the caption gives
      return all;
    };
    const both = [described(this.frozen.scene, this.frame), described(scene, frame)];
    const differing = Object.keys({ ...both[0], ...both[1] }).filter((label) => both[0][label] !== both[1][label]);
    const named = (values) => differing.filter((label) => label in values).map((label) => `${label} = ${values[label] || "–"}`).join("; ");
    this.titles[0].replaceChildren(el("b", {}, `${words.pinned}: ${named(both[0])}`), " ", el("span", {}, this.frame.caption));
    this.titles[1].replaceChildren(el("b", {}, `${words.live}: ${named(both[1])}`), " ", el("span", {}, differing.length ? frame.caption : words.same));
    this.sides[0].hidden = this.titles[1].hidden = false;
    this.node.style.flexDirection = pinned.panels.length > 2 ? "column" : "";
    return this.board.draw(pinned, theme, afresh);
  }
}
