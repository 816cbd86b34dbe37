// Pin to compare: a frozen frame beside the live one, with the settings that differ named.
/** @import { Frame, Scene } from "./types.js" */
/** @import { Stage } from "./stage.js" */
import { Board } from "./board.js";
import { el } from "./dom.js";
import { Frames } from "./frames.js";
import { Working } from "./working.js";

export class Pin {
  /** @type {{ scene: Scene, frame: Frame } | null} */
  #kept = null;
  /** The stage as the pinned board sees it: as it was, and not to be edited. */
  #frozen = {};
  board = new Board(this.#frozen);
  #titles = [el("p", { class: "bh-versus" }), el("p", { class: "bh-versus" })];

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.working = new Working(stage, this.board);
    this.sides = [this.board, stage.board].map((board, i) =>
      el("div", { class: "bh-side" }, this.#titles[i], board.node),
    );
    this.node = el("div", { class: "bh-sides" }, this.sides);
    this.#keep(null);
  }

  get on() {
    return Boolean(this.#kept);
  }

  toggle() {
    const { scene, shown } = this.stage;
    this.#keep(!this.on && scene && shown ? { scene, frame: shown } : null);
    this.stage.send({ type: "pin", on: this.on });
    this.stage.refresh(true);
  }

  /**
   * Take the visit's pinned picture. Returns whether that is a change.
   * @param {Scene} scene
   */
  follow({ pinned }) {
    if (this.stage.awaits("pin") || pinned?.token === this.#kept?.scene.token) return false;
    const frame = pinned && new Frames(pinned).byStep.get(pinned.step);
    this.#keep(pinned && frame ? { scene: pinned, frame } : null);
    return true;
  }

  /**
   * With half the room, a frame keeps its main pictures only.
   * @param {Frame} frame
   */
  narrowed(frame) {
    const plots = frame.panels.filter(({ kind }) => kind === "plot");
    const panels = (plots.length ? plots : frame.panels).slice(0, frame.layout === "abreast" ? undefined : 1);
    return { ...frame, panels, worked: panels.length > 2 ? [] : frame.worked, layout: "abreast" };
  }

  /**
   * @param {Frame} frame the live one
   * @param {boolean} afresh
   */
  draw(frame, afresh) {
    const { scene, words, theme } = this.stage;
    if (!this.#kept || !scene) return;
    const [was, now] = [this.#described(this.#kept.scene, this.#kept.frame), this.#described(scene, frame)];
    const differing = Object.keys({ ...was, ...now }).filter((label) => was[label] !== now[label]);
    /** @type {(side: number, name: string, values: Record<string, string>, caption: string) => void} */
    const entitle = (side, name, values, caption) => {
      const named = differing.filter((label) => label in values).map((label) => `${label} = ${values[label] || "–"}`);
      this.#titles[side].replaceChildren(el("b", {}, `${name}: ${named.join("; ")}`), " ", el("span", {}, caption));
    };
    entitle(0, words.pinned, was, this.#kept.frame.caption);
    entitle(1, words.live, now, differing.length ? frame.caption : words.same);
    this.working.show(this.#kept.scene, this.#kept.frame);
    const pinned = this.narrowed(this.#kept.frame);
    this.node.style.flexDirection = pinned.panels.length > 2 ? "column" : "";
    return this.board.draw(pinned, theme, afresh);
  }

  /** @param {{ scene: Scene, frame: Frame } | null} kept */
  #keep(kept) {
    this.#kept = kept;
    Object.assign(this.#frozen, { scene: kept?.scene, words: this.stage.words });
    if (!kept) this.board.clear();
    if (!kept) this.working.trail.forget();
    if (!kept) this.node.style.flexDirection = "";
    this.sides[0].hidden = this.#titles[1].hidden = !kept;
  }

  /**
   * @param {Scene} scene
   * @param {Frame} frame
   * @returns {Record<string, string>}
   */
  #described({ settings, sweep }, { step }) {
    return { ...settings, ...(sweep ? { [sweep.label]: sweep.words[step] } : { [this.stage.words.step]: `${step}` }) };
  }
}
