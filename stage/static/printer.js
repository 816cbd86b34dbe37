// Slides on paper, one to a sheet. A browser does not wait for a picture when it prints, so they are drawn beforehand.
/** @import { Deck } from "./deck.js" */
/** @import { Scene } from "./types.js" */
import { el } from "./dom.js";
import { Frames } from "./frames.js";
import { Stage } from "./stage.js";

const GROWTHS = [1, 1.15, 1.35, 1.6, 2, 3]; // a sheet is laid out this much larger and then shrunk, until all fits
const DENSITY = 2; // of a canvas, in dots for each px
const QUIET = 700; // ms with no key or click, before the next sheet is drawn
const SLACK = 2; // px

/** @typedef {{ node: HTMLElement, scrolled: [Element, number, number][] }} Sheet */

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Printer {
  /** @type {Map<number, Promise<void>>} */
  #begun = new Map();
  /** @type {Map<number, Sheet>} */
  #sheets = new Map();
  #paper = el("div", { class: "bh-paper" });
  #touched = 0;

  /** @param {Deck} slides */
  constructor(slides) {
    this.slides = slides;
    for (const type of ["keydown", "pointerdown"]) addEventListener(type, () => this.#touch(), { capture: true });
    addEventListener("keydown", (event) => {
      if (event.key !== "p" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.print();
    });
    addEventListener("beforeprint", () => this.#layOut());
    addEventListener("afterprint", () => this.#paper.remove());
  }

  /** A lab's own page prints the step on show, and a lesson each page's own. */
  get #isLesson() {
    return Boolean(this.slides.deck.title);
  }

  async print() {
    const { root, deck } = this.slides;
    if (root.classList.contains("bh-drawing")) return;
    root.classList.add("bh-drawing");
    for (const index of deck.slides.keys()) await this.#draw(index);
    root.classList.remove("bh-drawing");
    print();
    if (!this.#isLesson) this.#begun.clear();
  }

  /** For the browser's own menu. A phone is spared the work and the download. */
  async drawWhenIdle() {
    if (!this.#isLesson || matchMedia("(pointer: coarse)").matches) return;
    const { deck, stage } = this.slides;
    this.#touch();
    for (const index of deck.slides.keys()) {
      while (stage.player.playing || performance.now() - this.#touched < QUIET) await pause(QUIET / 4);
      await this.#draw(index);
    }
  }

  #touch() {
    this.#touched = performance.now();
  }

  #layOut() {
    const { deck } = this.slides;
    const sheets = [...deck.slides.keys()].map((index) => this.#sheets.get(index) ?? this.#wordsAlone(index));
    if (!this.#isLesson && !this.#sheets.size) return; // the page prints as it is on screen
    this.#paper.replaceChildren(...sheets.map(({ node }) => el("div", { class: "bh-leaf" }, node)));
    document.body.append(this.#paper);
    for (const [node, left, top] of sheets.flatMap(({ scrolled }) => scrolled)) node.scrollTo(left, top);
    if (!this.#isLesson) this.#sheets.clear();
  }

  /**
   * @param {number} index
   * @returns {Sheet}
   */
  #wordsAlone(index, why = this.slides.deck.words.notPrinted) {
    const node = this.#page(index, this.slides.deck.slides[index].parcel ? el("p", {}, why) : el("p"));
    return { node, scrolled: [] };
  }

  /**
   * @param {number} index
   * @param {HTMLElement} picture
   */
  #page(index, picture) {
    const { title, slides } = this.slides.deck;
    const slide = slides[index];
    const place = slides.length > 1 ? `${index + 1}/${slides.length}` : "";
    const heading = [title, place, slide.title].filter(Boolean).join(" · ");
    const small = [slide.data, slide.settings].filter(Boolean).join(" ");
    const head = el("div", { class: "bh-deck-head" }, el("small", {}, heading), this.slides.headOf(slide));
    return el("div", { class: "bh bh-printed" }, head, picture, el("small", {}, small));
  }

  /** @param {number} index */
  #draw(index) {
    const { slides } = this;
    const drawn = async () => {
      try {
        const scene = await slides.sceneOf(index);
        const wanted = scene && (this.#isLesson ? forPaper(scene) : { ...scene, step: slides.stage.step });
        this.#sheets.set(index, await this.#drawn(index, wanted));
      } catch {
        this.#sheets.set(index, this.#wordsAlone(index, slides.deck.words.notLoaded));
        this.#begun.delete(index);
      }
      slides.root.dataset.sheets = String(this.#sheets.size);
    };
    if (!this.#begun.has(index)) this.#begun.set(index, drawn());
    return this.#begun.get(index);
  }

  /**
   * On a stage of its own, out of sight, which is copied and then let go.
   * @param {number} index
   * @param {Scene | null} scene
   */
  async #drawn(index, scene) {
    const place = el("div");
    const page = this.#page(index, place);
    const desk = el("div", { class: "bh-desk", inert: "", "aria-hidden": "true", "data-density": DENSITY }, page);
    document.body.append(desk);
    try {
      const stage = new Stage(page);
      place.replaceWith(stage.node);
      stage.player.onKey = () => {}; // the keys are for the stage on show
      await document.fonts.load('1em "By Hand Math"').catch(() => {});
      for (const growth of GROWTHS) {
        page.style.setProperty("--growth", String(growth));
        if (scene) await painted(stage, { ...scene, words: this.slides.deck.words });
        const whole = [page, ...page.querySelectorAll(".bh-worked, .bh-proof, .bh-body, .bh-versus")];
        if (!whole.some(overflows)) break;
      }
      return copyOf(page);
    } finally {
      desk.remove();
    }
  }
}

/**
 * The page's own step, or a derivation's last, which has all its lines. Those are the first two frames, and a stage
 * that is let go should not keep the others in memory.
 * @param {Scene} scene
 */
function forPaper(scene) {
  const frames = scene.frames.slice(0, 2);
  const own = new Frames({ ...scene, frames }).byStep.get(scene.step);
  const isDerivation = own?.panels.some(({ kind }) => kind === "proof");
  return { ...scene, frames, step: isDerivation ? Infinity : scene.step };
}

/** @param {Element} node */
function overflows(node) {
  if (node.matches(".bh-body") && !getComputedStyle(node).overflow.includes("auto")) return false;
  return Math.max(node.scrollHeight - node.clientHeight, node.scrollWidth - node.clientWidth) > SLACK;
}

/**
 * Resolves when the stage has stopped painting, which it does again when its room changes.
 * @param {Stage} stage
 * @param {Scene} scene
 */
async function painted(stage, scene) {
  if (stage.scene) stage.refresh(true);
  else stage.load(scene);
  for (let paints; paints !== stage.root.dataset.paints || stage.isPainting; ) {
    paints = stage.root.dataset.paints;
    await pause(40);
  }
}

/**
 * A copy has neither a canvas's picture nor a scroll position.
 * @param {HTMLElement} page
 * @returns {Sheet}
 */
function copyOf(page) {
  const node = /** @type {HTMLElement} */ (page.cloneNode(true));
  const twins = node.querySelectorAll("*");
  /** @type {Sheet["scrolled"]} */
  const scrolled = [];
  page.querySelectorAll("*").forEach((part, i) => {
    if (part.scrollTop || part.scrollLeft) scrolled.push([twins[i], part.scrollLeft, part.scrollTop]);
    if (!(part instanceof HTMLCanvasElement)) return;
    const style = `${part.style.cssText}; position: absolute`;
    twins[i].replaceWith(el("img", { src: part.toDataURL(), alt: "", style }));
  });
  return { node, scrolled };
}
