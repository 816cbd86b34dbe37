// One panel of a frame, given the room of them all.
/** @import { Frame } from "./types.js" */
/** @import { Stage } from "./stage.js" */
import { button, icon } from "./dom.js";
import { put } from "./parts.js";

const CORNERS = "M1,-7h6v6h-1.6v-4.4h-4.4zM-1,7h-6v-6h1.6v4.4h4.4z";

export class Enlarger {
  /** @type {number | null} */
  #index = null;
  /** @type {HTMLButtonElement[]} */
  #buttons = [];

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  clear() {
    this.#index = null;
  }

  /** @param {Frame} frame */
  narrowed(frame) {
    const panel = this.#index === null ? null : frame.panels[this.#index];
    return panel ? { ...frame, panels: [panel], worked: [] } : frame;
  }

  /**
   * Puts a button on each panel on show.
   * @param {Frame} frame
   */
  offer(frame) {
    const { board, pin, words } = this.stage;
    board.views.forEach(({ node }, i) => {
      this.#buttons[i] ??= button(icon({ d: CORNERS }), () => this.#toggle(i), { class: "bh-enlarge" });
      const one = this.#buttons[i];
      for (const name of ["title", "aria-label"]) put(one, name, this.#index === null ? words.enlarge : words.shrink);
      put(one, "aria-pressed", this.#index !== null);
      one.hidden = pin.on || (frame.panels.length === 1 && !frame.worked.length);
      if (one.parentNode !== node) node.append(one);
    });
  }

  /** @param {number} index */
  #toggle(index) {
    this.#index = this.#index === null ? index : null;
    this.stage.refresh(true);
  }
}
