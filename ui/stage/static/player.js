// The buttons, slider and keys that choose the step.
import { button, el, icon } from "./dom.js";

const ICONS = {
  first: "M-6,-6h2v12h-2zM6,-6v12l-9,-6z",
  previous: "M3,-6l1.6,1.6l-4.4,4.4l4.4,4.4l-1.6,1.6l-6,-6z",
  play: "M-4,-7l11,7l-11,7z",
  pause: "M-5,-6h4v12h-4zM1,-6h4v12h-4z",
  next: "M-3,-6l-1.6,1.6l4.4,4.4l-4.4,4.4l1.6,1.6l6,-6z",
  last: "M6,-6h-2v12h2zM-6,-6v12l9,-6z",
};
const KEYS = { ArrowLeft: "previous", PageUp: "previous", ArrowRight: "next", PageDown: "next", " ": "play" };
const TAKEN = {
  all: ["textarea", "canvas", "[role=grid]", "[role=listbox]", "input[aria-expanded=true]", ".bh-menu"],
  space: ["input", "button", "a", "summary"],
  arrows: ["input:not([type=checkbox])", "[role=slider]", "[role=radiogroup]"],
};
// A run takes about six seconds: a short one slowly enough to be read, and a long one at 25 frames a second.
const interval = (count) => (count >= 100 ? 40 : Math.min(1100, 6000 / count));

export class Player {
  constructor(stage) {
    this.stage = stage;
    const by = (offset) => () => (offset === 1 && stage.quiz.asked ? stage.quiz.reveal() : this.seek(stage.index + offset));
    this.moves = { first: by(-Infinity), previous: by(-1), play: () => this.toggle(), next: by(1), last: by(Infinity) };
    const buttons = Object.entries(this.moves).map(([name, move]) => [name, button(icon({ d: ICONS[name] }), move)]);
    this.buttons = Object.fromEntries(buttons);
    this.slider = el("input", { type: "range", min: 0, oninput: () => this.seek(Number(this.slider.value)) });
    this.counter = el("span", { class: "bh-counter" });
    this.caption = el("p", { class: "bh-caption", "aria-live": "polite" });
    const reach = () => stage.frames.loadAll(stage.step);
    this.transport = el("div", { class: "bh-transport", onpointerenter: reach }, Object.values(this.buttons), this.slider, this.counter);
    this.transport.addEventListener("focusin", reach);
    this.node = el("div", { class: "bh-player" }, this.transport, this.caption);
  }

  seek(index) {
    this.pause();
    this.stage.go(index);
  }

  toggle() {
    if (this.playing) return this.pause();
    const { stage } = this;
    const count = () => stage.scene.steps.length;
    if (stage.index === count() - 1) stage.go(0);
    let due = performance.now() + interval(count());
    const tick = () => {
      const now = performance.now();
      if (!stage.frames.byStep.has(stage.step) || stage.quiz.asked) due = now + interval(count());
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

  pause() {
    if (!this.playing) return;
    cancelAnimationFrame(this.playing);
    this.playing = null;
    this.label();
  }

  /** Keys work anywhere on the page, except where they already mean something. */
  onKey(event) {
    const move = KEYS[event.key];
    if (!move || event.altKey || event.ctrlKey || event.metaKey || this.transport.hidden) return;
    const taken = [...TAKEN.all, ...(event.key.startsWith("Page") ? [] : event.key === " " ? TAKEN.space : TAKEN.arrows)];
    if (event.target !== this.slider && event.target.closest(taken.join())) return;
    event.preventDefault();
    event.stopPropagation();
    this.moves[move]();
  }

  label() {
    const { words } = this.stage;
    for (const [name, node] of Object.entries(this.buttons)) {
      const shown = name === "play" && this.playing ? "pause" : name;
      node.title = node.ariaLabel = words[shown];
      node.querySelector("path").setAttribute("d", ICONS[shown]);
    }
    this.slider.ariaLabel = words.step;
    this.caption.ariaLive = this.playing ? "off" : "polite";
  }

  show(frame) {
    const { steps } = this.stage.scene;
    this.transport.hidden = steps.length < 2;
    this.slider.max = steps.length - 1;
    this.slider.value = this.stage.index;
    this.slider.ariaValueText = this.counter.textContent = `${frame.step} / ${steps.at(-1)}`;
    this.caption.textContent = frame.caption;
  }
}
