// The stage: it holds the scene and the step, and keeps what is on screen in line with them.
import { Board } from "./board.js";
import { el } from "./dom.js";
import { Frames } from "./frames.js";
import { Pin } from "./pin.js";
import { Quiz } from "./quiz.js";
import { Player } from "./player.js";
import { themeOf } from "./theme.js";
import { Tools } from "./tools.js";

const SMALLEST_HEIGHT = 520;
// The step that the visitor chose in each lab, with the cue that it holds for. It outlives a change of page.
const chosenSteps = new Map();

export class Stage {
  paints = 0;
  closed = new AbortController();

  /** `send` reports an edit to the server. An offline page has none. */
  constructor(parent, send) {
    this.live = Boolean(send);
    this.send = (event) => send({ ...event, step: this.chosen });
    this.board = new Board(this);
    this.player = new Player(this);
    this.pin = new Pin(this);
    this.quiz = new Quiz(this);
    this.tools = new Tools(this);
    const parts = [this.pin, this.quiz, this.player, this.tools].map((part) => part.node);
    this.root = el("div", { "data-stage": "", "data-paints": 0 }, parts);
    parent.append(this.root);

    const { closed } = this;
    const redraw = () => this.scene && this.refresh(true);
    document.addEventListener("keydown", (event) => this.scene && this.player.onKey(event), { signal: closed.signal, capture: true });
    window.addEventListener("resize", redraw, { signal: closed.signal });
    document.fonts.addEventListener("loadingdone", () => this.scene && this.board.worked.fit(true), { signal: closed.signal });
    // Streamlit announces neither a change of theme nor a message that pushes the stage down.
    const watch = setInterval(() => {
      if (this.root.isConnected) return this.scene && !this.painting && this.surroundings().key !== this.drawnFor && redraw();
      clearInterval(watch);
      closed.abort();
      this.load({});
    }, 120);
  }

  get step() {
    return this.scene.steps[this.index];
  }

  /** The visitor's step, or null while they are on the one that the lab opens on. */
  get chosen() {
    return !this.scene || this.step === this.scene.opening ? null : this.step;
  }

  load(scene) {
    this.root.hidden = !scene.steps;
    scene.view = scene.cue?.split(" ")[0]; // the part of the cue that a swept control leaves alone
    if (scene.token && ["token", "cue", "zoom"].every((key) => scene[key] === this.scene?.[key])) return;
    this.frames?.stop.abort();
    if (scene.cue !== this.scene?.cue) this.player.pause();
    if (scene.lab !== this.scene?.lab) for (const part of [this.board, this.pin, this.quiz]) part.clear();
    const reshaped = ["view", "zoom", "language", "height"].some((key) => scene[key] !== this.scene?.[key]) || !scene.token;
    const restarted = scene.cue !== this.scene?.cue;
    this.scene = scene.steps && scene;
    if (!this.scene) return;
    this.words = scene.words;
    this.frames = new Frames(scene, () => this.arrived(), () => this.lost());
    const before = chosenSteps.get(scene.lab);
    const wish = before?.cue === scene.cue ? (before.step ?? scene.opening) : scene.frame.step;
    const index = scene.steps.findIndex((step) => step >= wish);
    this.index = index < 0 ? scene.steps.length - 1 : index;
    chosenSteps.set(scene.lab, { cue: scene.cue, step: this.chosen });
    this.player.label();
    if (restarted) this.quiz.offer(scene);
    if (this.player.playing || this.quiz.on) this.frames.loadAll(this.step);
    else this.frames.load([this.step]);
    this.refresh(reshaped);
  }

  go(index) {
    this.index = Math.min(Math.max(index, 0), this.scene.steps.length - 1);
    chosenSteps.set(this.scene.lab, { cue: this.scene.cue, step: this.chosen });
    this.frames.loadAll(this.step);
    this.refresh(this.quiz.on);
  }

  arrived() {
    this.root.dataset.loaded = this.frames.byStep.size;
    if (this.root.ariaBusy === "true") this.refresh(this.quiz.on);
  }

  lost() {
    this.player.pause();
    this.player.caption.textContent = this.words.lost;
  }

  surroundings() {
    const scrolled = this.root.closest('[data-testid="stMain"]')?.scrollTop ?? window.scrollY;
    const top = Math.round(this.root.getBoundingClientRect().top + scrolled);
    const height = this.scene.height ?? Math.max(window.innerHeight - top - 6, SMALLEST_HEIGHT);
    const theme = themeOf(this.root, this.scene.zoom ?? 1);
    return { height, theme, key: [height, this.root.clientWidth, theme.key].join() };
  }

  /** Paints the wanted step. Wishes made meanwhile collapse into the last one. */
  async refresh(afresh = false) {
    this.afresh ||= afresh;
    this.stale = true;
    if (this.painting) return;
    this.painting = true;
    try {
      while (this.stale && this.scene) {
        this.stale = false;
        const frame = this.quiz.cover(this.frames.byStep.get(this.step));
        this.root.ariaBusy = !frame;
        if (frame) await this.paint(frame);
      }
    } finally {
      this.painting = false;
    }
  }

  async paint(frame) {
    const { scene, frames } = this;
    const afresh = this.afresh || frame.layout !== this.shown?.layout;
    this.afresh = false;
    if (afresh) {
      const { height, theme, key } = this.surroundings();
      Object.assign(this, { theme, drawnFor: key });
      this.root.style.setProperty("--height", `${height}px`);
      this.root.style.setProperty("--zoom", theme.zoom);
    }
    this.player.show(frame);
    this.tools.show(frame);
    this.quiz.show();
    this.shown = frame;
    await Promise.all([this.pin.draw(frame, afresh), this.board.draw(this.pin.narrowed(frame), this.theme, afresh)]);
    const state = { lab: scene.lab, step: frame.step, steps: scene.steps.length, loaded: frames.byStep.size };
    Object.assign(this.root.dataset, state, { paints: ++this.paints });
    this.onPaint?.();
  }
}
