// The frames of one scene. One comes with the scene, and the others are fetched when they are first wanted.
/** @import { Blank, CodePanel, Frame, Host, Line, PackedFrame, Panel, Scene } from "./types.js" */
import { paintedCount } from "./canvas.js";

/** @typedef {{ kind: string, layout: string, image: string, editable: string, traces: string[], clouds: string[] }} PackedPanel */

export class Frames {
  /** @type {Map<number, Frame>} */
  byStep = new Map();
  /** @type {Map<string, unknown>} */
  #parts = new Map();
  /** @type {Set<number>} */
  #asked = new Set();
  #stopped = new AbortController();

  /**
   * @param {Scene} scene
   * @param {Host} [host]
   * @param {() => void} [onArrival]
   * @param {() => void} [onFailure]
   */
  constructor(scene, host, onArrival, onFailure) {
    this.scene = scene;
    this.host = host;
    this.onArrival = onArrival;
    this.onFailure = onFailure;
    for (const frame of scene.frames) this.#add(frame);
  }

  stop() {
    this.#stopped.abort();
  }

  /**
   * Fetch these steps, in this order. They stream in, so playing starts before the last has been worked out.
   * @param {number[]} steps
   */
  async load(steps) {
    const missing = [...new Set(steps)].filter((step) => !this.byStep.has(step) && !this.#asked.has(step));
    if (!missing.length || !this.host) return;
    for (const step of missing) this.#asked.add(step);
    const { signal } = this.#stopped;
    try {
      const response = await this.host.frames(this.scene.token, missing, signal);
      // The visit has let go of this scene. It makes another when it is asked for the page.
      if (!response.ok || !response.body) return void this.host.outbox.refresh();
      await this.#read(response.body);
    } catch {
      if (!signal.aborted) this.onFailure?.();
    } finally {
      for (const step of missing) this.#asked.delete(step);
    }
  }

  /** @param {number} from */
  loadAll(from) {
    const { steps } = this.scene;
    const at = steps.indexOf(from);
    return this.load([...steps.slice(Math.max(at - 1, 0), at + 2), ...steps]);
  }

  /** @param {NonNullable<Response["body"]>} body */
  async #read(body) {
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = (rest + chunk.value).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) this.#add(JSON.parse(line));
      this.onArrival?.();
    }
  }

  /** @param {PackedFrame} frame */
  #add(frame) {
    for (const [key, part] of Object.entries(frame.parts)) if (!this.#parts.has(key)) this.#parts.set(key, part);
    const panels = frame.panels.map((key) => this.#panel(key));
    const worked = frame.worked.map((key) => /** @type {Line} */ (this.#parts.get(key)));
    const quiz = frame.quiz && {
      ...frame.quiz,
      panels: frame.quiz.panels.map((key) => this.#panel(key)),
      choosing: frame.quiz.choosing.map((key) => this.#panel(key)),
      worked: frame.quiz.worked.map((key) => /** @type {Blank} */ (this.#parts.get(key))),
    };
    const unpacked = { panels, worked, quiz, code: frame.code ? this.#code(frame.code) : undefined };
    this.byStep.set(frame.step, { ...frame, ...unpacked, workedKey: frame.worked.join() });
  }

  /** @param {string} key */
  #code(key) {
    const packed = /** @type {{ listing: string }} */ (this.#parts.get(key));
    return /** @type {CodePanel} */ ({ ...packed, kind: "code", key, listing: this.#parts.get(packed.listing) });
  }

  /** @param {string} key */
  #panel(key) {
    const part = (/** @type {string} */ name) => this.#parts.get(name);
    const packed = /** @type {PackedPanel} */ (part(key));
    const panel = /** @type {Panel} */ ({ .../** @type {object} */ (packed), key });
    if (packed.kind !== "plot") return panel;
    const { layout, image, editable, traces, clouds } = packed;
    Object.assign(panel, { layout: part(layout), image: part(image), editable: part(editable) });
    Object.assign(panel, { traces: traces.map(part), clouds: clouds.map(part) });
    const painted = paintedCount(panel);
    return Object.assign(panel, { painted, plotlyKey: [layout, ...traces.slice(painted)].join() });
  }
}
