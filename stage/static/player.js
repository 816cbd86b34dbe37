// The buttons, slider and keys that choose the step, and the step's sentence.
/** @import { Frame } from "./types.js" */
/** @import { Stage } from "./stage.js" */
import { button, el, icon } from "./dom.js";
import { put, write } from "./parts.js";

/** @type {Record<string, string>} */
const ICONS = {
  first: "M-6,-6h2v12h-2zM6,-6v12l-9,-6z",
  previous: "M3,-6l1.6,1.6l-4.4,4.4l4.4,4.4l-1.6,1.6l-6,-6z",
  play: "M-4,-7l11,7l-11,7z",
  pause: "M-5,-6h4v12h-4zM1,-6h4v12h-4z",
  next: "M-3,-6l-1.6,1.6l4.4,4.4l-4.4,4.4l1.6,1.6l6,-6z",
  last: "M6,-6h-2v12h2zM-6,-6v12l9,-6z",
};
/** @type {Record<string, string>} */
const KEYS = { ArrowLeft: "previous", PageUp: "previous", ArrowRight: "next", PageDown: "next", " ": "play" };
const TAKEN = {
  all: ["textarea", "pre", ".bh-menu"],
  space: ["input", "select", "button", "a", "summary", "[data-at]"],
  arrows: ["input:not([type=checkbox], [type=file])", "select"],
};

/**
 * A run takes about six seconds: a short one slowly enough to be read, and a long one at 33 frames a second.
 * @param {number} count
 */
const interval = (count) => (count >= 100 ? 30 : Math.min(1100, 6000 / count));

export class Player {
  playing = 0;
  caption = el("p", { class: "bh-caption", "aria-live": "polite" });
  #slider = el("input", { type: "range", min: 0 });
  #counter = el("span", { class: "bh-counter" });

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.#slider.oninput = () => this.#seek(this.#slider.valueAsNumber);
    const by = (/** @type {number} */ offset) => () => this.#seek(stage.index + offset);
    const next = () => (stage.quiz.asked ? stage.quiz.reveal() : by(1)());
    /** @type {Record<string, () => void>} */
    this.moves = { first: by(-Infinity), previous: by(-1), play: () => this.#toggle(), next, last: by(Infinity) };
    this.buttons = Object.entries(this.moves).map(([name, move]) => ({
      name,
      node: button(icon({ d: ICONS[name] }), move),
    }));
    const parts = [...this.buttons.map(({ node }) => node), this.#slider, this.#counter];
    this.node = el("div", { class: "bh-transport" }, parts);
    for (const reach of ["pointerenter", "focusin"])
      this.node.addEventListener(reach, () => stage.frames?.loadAll(stage.step));
  }

  pause() {
    if (!this.playing) return;
    cancelAnimationFrame(this.playing);
    this.playing = 0;
    this.label();
  }

  /**
   * Keys work anywhere on the page, except where they already mean something.
   * @param {KeyboardEvent} event
   */
  onKey(event) {
    const move = KEYS[event.key];
    if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
    const isClicker = event.key.startsWith("Page");
    const hasSteps = Boolean(this.stage.scene) && !this.node.hidden;
    if (!hasSteps && !(isClicker && this.stage.root.querySelector(".bh-lesson"))) return;
    const own = event.key === " " ? TAKEN.space : TAKEN.arrows;
    const taken = isClicker ? TAKEN.all : [...TAKEN.all, ".bh-trail", ...own];
    if (event.target !== this.#slider && event.target instanceof Element && event.target.closest(taken.join())) return;
    event.preventDefault();
    event.stopPropagation();
    if (isClicker) this.#click(move);
    else this.moves[move]();
  }

  /**
   * A clicker has two buttons, so past a page's last step, or its first, it turns the lesson's page.
   * @param {string} move
   */
  #click(move) {
    const { stage } = this;
    if (stage.awaits("turn-to")) return;
    const offset = move === "next" ? 1 : -1;
    const hasMore = stage.scene?.steps[stage.index + offset] !== undefined || (offset > 0 && stage.quiz.asked);
    if (hasMore) this.moves[move]();
    else stage.turn?.(offset);
  }

  label() {
    const { words } = this.stage;
    for (const { name, node } of this.buttons) {
      const shown = name === "play" && this.playing ? "pause" : name;
      for (const attribute of ["title", "aria-label"]) put(node, attribute, words[shown]);
      for (const path of node.querySelectorAll("path")) put(path, "d", ICONS[shown]);
    }
    put(this.#slider, "aria-label", words.step);
    put(this.caption, "aria-live", this.playing ? "off" : "polite");
  }

  /**
   * @param {Frame} frame
   * @param {boolean} afresh
   */
  show({ step, caption }, afresh) {
    const { steps = [], places = [], sweep } = this.stage.scene ?? {};
    const place = sweep ? `${sweep.symbol} = ${sweep.words[step]}` : (places[steps.indexOf(step)] ?? "");
    this.node.hidden = steps.length < 2;
    put(this.#slider, "max", steps.length - 1);
    put(this.#slider, "aria-valuetext", place);
    this.#slider.valueAsNumber = this.stage.index;
    write(this.#counter, place);
    write(this.caption, caption);
    this.#holdStill(afresh);
  }

  /**
   * The counter and the sentence keep the most room that they have needed, so that the picture holds still in play.
   * @param {boolean} afresh
   */
  #holdStill(afresh) {
    if (afresh) this.#counter.style.minWidth = this.caption.style.minHeight = "";
    const [{ width }, { height }] = [this.#counter, this.caption].map((node) => node.getBoundingClientRect());
    this.#counter.style.minWidth = `${width}px`;
    this.caption.style.minHeight = `${height}px`;
  }

  /** @param {number} index */
  #seek(index) {
    this.pause();
    this.stage.go(index);
  }

  #toggle() {
    if (this.playing) return this.pause();
    const { stage } = this;
    const count = () => stage.scene?.steps.length ?? 0;
    if (stage.index === count() - 1) stage.go(0);
    let due = performance.now() + interval(count());
    const tick = () => {
      const now = performance.now();
      if (!stage.frames?.byStep.has(stage.step) || stage.quiz.asked) due = now + interval(count());
      if (now >= due) {
        const ahead = 1 + Math.floor((now - due) / interval(count())); // keep time by skipping frames
        due += ahead * interval(count());
        stage.go(stage.index + ahead);
      }
      this.playing = requestAnimationFrame(tick);
      if (stage.index === count() - 1) this.pause();
    };
    this.playing = requestAnimationFrame(tick);
    this.label();
  }
}
