// The stage: it holds the scene and the step, and keeps what is on screen in line with them.
/** @import { Frame, Host, Message, Scene, Theme, Words } from "./types.js" */
import { Board } from "./board.js";
import { Code } from "./code.js";
import { el } from "./dom.js";
import { Enlarger } from "./enlarger.js";
import { Frames } from "./frames.js";
import { Pin } from "./pin.js";
import { Player } from "./player.js";
import { Quiz } from "./quiz.js";
import { themeOf } from "./theme.js";
import { Tools } from "./tools.js";
import { Working } from "./working.js";

/**
 * @typedef {object} Live
 * @property {Host} host
 * @property {(message: Message, about?: string) => void} send
 * @property {() => void} stepped
 * @property {(offset: number) => void} [turn] the pages of a lesson
 * @property {() => string} link
 */

const THEME_CHECK = 200; // ms
const CHANGES_THE_QUESTION = ["set", "work-row", "edit-points"];

/**
 * Keeps `root` in the colours of the page around it, which announces no change of theme. Ends when `root` is removed.
 * @param {HTMLElement} root
 * @param {() => void} [onChange]
 * @param {() => void} [onEnd]
 */
export function followTheme(root, onChange, onEnd) {
  root.classList.add("bh");
  let { key } = themeOf(root, 1);
  const watch = setInterval(() => {
    if (!root.isConnected) {
      if (root.closest("[data-cell]")) return; // a notebook puts it back when it is scrolled to
      clearInterval(watch);
      return onEnd?.();
    }
    const before = key;
    key = themeOf(root, 1).key;
    if (key !== before) onChange?.();
  }, THEME_CHECK);
}

export class Stage {
  /** @type {Scene | null} */
  scene = null;
  /** @type {Frames | null} */
  frames = null;
  /** @type {Frame | null} */
  shown = null;
  /** @type {Words} */
  words = {};
  index = 0;
  isDragging = false;
  #paints = 0;
  #painting = false;
  #stale = false;
  #afresh = false;
  #paintedSize = "";

  /**
   * @param {HTMLElement} root takes the theme and the attributes that tests read. The caller puts `node` inside it.
   * @param {Live} [live] the way to the visit, which an offline page does not have
   */
  constructor(root, live) {
    this.root = root;
    this.live = live;
    this.turn = live?.turn;
    root.dataset.paints = "0";
    /** @type {Theme} */
    this.theme = themeOf(root, 1);
    this.board = new Board(this);
    this.working = new Working(this, this.board);
    this.player = new Player(this);
    this.pin = new Pin(this);
    this.enlarger = new Enlarger(this);
    this.quiz = new Quiz(this);
    this.code = new Code(this);
    this.tools = new Tools(this);
    const foot = el("div", { class: "bh-foot" }, this.player.node, this.tools.notes, this.tools.node);
    const parts = [this.player.caption, this.pin.node, this.quiz.node, foot];
    this.node = el("div", { class: "bh-stage", hidden: "" }, parts);
    this.#watchSurroundings();
  }

  get step() {
    return this.scene?.steps[this.index] ?? 0;
  }

  get isPainting() {
    return this.#painting;
  }

  /**
   * @param {Message} message
   * @param {string} [about] it replaces one that waits, and is about the same
   */
  send(message, about) {
    if (!(this.quiz.on && CHANGES_THE_QUESTION.includes(message.type))) this.live?.send(message, about);
  }

  /**
   * Whether the stage is ahead of its scene in something that it changes without waiting for the visit.
   * @param {string} type of message
   */
  awaits(type) {
    return Boolean(this.live?.host.outbox.awaits(type));
  }

  /** @param {Scene | null} scene */
  load(scene) {
    const { scene: before, step } = this;
    const goesOn = Boolean(scene && before && scene.view === before.view);
    if (!goesOn) this.player.pause();
    if (!goesOn) this.enlarger.clear();
    if (scene?.lab !== before?.lab) this.board.clear();
    if (scene?.token !== before?.token) {
      this.frames?.stop();
      this.frames =
        scene &&
        new Frames(
          scene,
          this.live?.host,
          () => this.#arrived(),
          () => this.#lost(),
        );
    }
    this.scene = scene;
    this.node.hidden = !scene;
    if (!scene) this.working.trail.forget();
    if (!scene) return this.#painted({ lab: "", step: "", steps: 0 });
    this.words = scene.words;
    const wish = goesOn && this.awaits("step") ? step : scene.step;
    const index = scene.steps.findIndex((other) => other >= wish);
    this.index = index < 0 ? scene.steps.length - 1 : index;
    this.player.label();
    const modesChanged = [this.pin.follow(scene), this.quiz.follow(scene), this.code.follow(scene)].includes(true);
    if (this.player.playing) this.frames?.loadAll(this.step);
    else this.frames?.load(scene.steps.slice(this.index, this.index + (this.quiz.on ? 2 : 1)));
    const reshaped = !goesOn || modesChanged || scene.zoom !== before?.zoom || scene.words.play !== before?.words.play;
    if (reshaped || scene.token !== before?.token || this.step !== step) this.refresh(reshaped || !scene.lab);
    else if (this.shown) this.tools.show(this.shown);
  }

  /** @param {number} index */
  go(index) {
    if (!this.scene) return;
    const before = this.index;
    this.index = Math.min(Math.max(index, 0), this.scene.steps.length - 1);
    if (this.index !== before) this.live?.stepped();
    this.frames?.loadAll(this.step);
    this.refresh(this.quiz.on);
  }

  /** Paints the wanted step. Wishes made meanwhile collapse into the last one. */
  async refresh(afresh = false) {
    this.#afresh ||= afresh;
    this.#stale = true;
    if (this.#painting) return;
    this.#painting = true;
    try {
      while (this.#stale && this.scene && this.root.isConnected) {
        this.#stale = false;
        const frame = this.quiz.cover(this.frames?.byStep.get(this.step));
        this.root.ariaBusy = String(!frame);
        if (frame) await this.#paint(this.scene, frame);
      }
    } finally {
      this.#painting = false;
    }
  }

  /**
   * @param {Scene} scene
   * @param {Frame} frame
   */
  async #paint(scene, frame) {
    const reshaped = frame.layout !== this.shown?.layout || !frame.code !== !this.shown?.code;
    const afresh = this.#afresh || reshaped;
    this.#afresh = false;
    if (afresh) {
      this.theme = themeOf(this.root, scene.zoom ?? 1);
      this.root.style.setProperty("--zoom", String(this.theme.zoom));
    }
    this.tools.show(frame);
    this.player.show(frame, afresh && !this.player.playing);
    this.quiz.show();
    this.shown = frame;
    this.working.show(scene, frame);
    const offered = this.code.beside(frame);
    const visible = this.pin.on ? this.pin.narrowed(frame) : this.enlarger.narrowed(offered);
    const drawn = [this.pin.draw(frame, afresh), this.board.draw(visible, this.theme, afresh)];
    this.#paintedSize = this.#size();
    this.enlarger.offer(offered);
    await Promise.all(drawn);
    this.#painted({ lab: scene.lab, step: frame.step, steps: scene.steps.length, loaded: this.frames?.byStep.size });
  }

  /** @param {Record<string, unknown>} facts */
  #painted(facts) {
    if (!this.scene) this.root.ariaBusy = "false";
    Object.assign(this.root.dataset, facts, { paints: ++this.#paints });
  }

  /** The math font comes late, and may change the room that the working leaves to the pictures. */
  #size() {
    return `${this.pin.node.clientWidth} ${this.pin.node.clientHeight} ${this.board.worked.node.offsetHeight}`;
  }

  #arrived() {
    this.root.dataset.loaded = String(this.frames?.byStep.size);
    if (this.root.ariaBusy === "true") this.refresh(this.quiz.on);
  }

  #lost() {
    this.player.pause();
    this.player.caption.textContent = this.words.lost;
  }

  #watchSurroundings() {
    const closed = new AbortController();
    const { signal } = closed;
    const resized = new ResizeObserver(() => this.shown && this.#size() !== this.#paintedSize && this.refresh(true));
    resized.observe(this.pin.node);
    resized.observe(this.board.worked.node);
    const keys = /** @type {HTMLElement} */ (this.root.closest("[data-cell]") ?? document); // a notebook has other keys
    keys.addEventListener("keydown", (event) => this.player.onKey(event), { signal, capture: true });
    document.fonts.addEventListener("loadingdone", () => this.scene && this.board.worked.fit(true), { signal });
    followTheme(
      this.root,
      () => this.refresh(true),
      () => {
        closed.abort();
        resized.disconnect();
        this.load(null);
      },
    );
  }
}
