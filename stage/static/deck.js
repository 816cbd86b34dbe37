// An offline page: slides around one stage. stage/offline.py describes them.
/** @import { Scene, Slide, Slides } from "./types.js" */
import { button, el } from "./dom.js";
import { loadPlotly, loadScene } from "./parcels.js";
import { Printer } from "./printer.js";
import { Stage } from "./stage.js";

const PROJECTOR = { zoom: 1.3, width: 1366, height: 768, least: 1000 };

/**
 * The same file in another language opens on the same page.
 * @param {Event} event
 */
function keepPage({ currentTarget: link }) {
  const fileOf = (/** @type {{ pathname: string }} */ { pathname }) => pathname.split("/").slice(-2).join("/");
  if (link instanceof HTMLAnchorElement && fileOf(link) === fileOf(location)) link.hash = location.hash;
}

export class Deck {
  at = -1;
  #turning = false;
  /** @type {Map<number, Promise<Scene>>} those of the page on show and its neighbours */
  #scenes = new Map();
  #head = el("div", { class: "bh-deck-head" });
  #about = el("details", { class: "bh-about-slide" });
  #pages = el("select");

  /**
   * @param {HTMLElement} root
   * @param {Slides} deck
   */
  constructor(root, deck) {
    const { slides, words } = deck;
    this.root = root;
    this.deck = deck;
    this.stage = new Stage(root);
    this.stage.turn = (offset) => this.#turning || this.show(this.at + offset, offset < 0);
    this.printer = new Printer(this);
    this.previous = button(words.previousPage, () => this.show(this.at - 1));
    this.next = button(words.nextPage, () => this.show(this.at + 1));
    this.#pages.onchange = () => this.show(this.#pages.selectedIndex);
    this.#pages.ariaLabel = words.pages;
    this.#pages.append(...slides.map(({ title }, i) => el("option", {}, `${i + 1}/${slides.length} · ${title}`)));
    root.classList.add("bh-deck");
    root.append(this.#bar(), this.#head, this.stage.node, this.#about);
    addEventListener("resize", () => this.#zoom());
    addEventListener("hashchange", () => this.#named() === this.at || this.show(this.#named()));
    this.show(this.#named()).then(() => this.printer.drawWhenIdle());
  }

  /**
   * A clicker that goes back a page goes to its end, so that one press too many can be taken back.
   * @param {number} index
   */
  async show(index, atEnd = false) {
    const { slides, words } = this.deck;
    if (!slides[index]) return;
    this.at = index;
    this.#turning = true;
    this.root.ariaBusy = "true";
    this.#describe(slides[index]);
    const scene = await this.sceneOf(index).catch(() => undefined);
    if (this.at !== index) return;
    if (scene === undefined) this.#head.append(el("p", { class: "bh-notice", role: "alert" }, words.notLoaded));
    const step = atEnd ? Infinity : (scene?.step ?? 0);
    this.#zoom();
    this.stage.load(scene ? { ...scene, step, words, zoom: this.#fittingZoom() } : null);
    this.root.dataset.page = String(index + 1);
    this.#turning = false;
    for (const kept of this.#scenes.keys()) if (Math.abs(kept - index) > 1) this.#scenes.delete(kept);
    if (slides[index + 1]) this.sceneOf(index + 1).catch(() => {}); // it is tried again when it is turned to
  }

  /**
   * Null for a page that has no picture.
   * @param {number} index
   */
  async sceneOf(index) {
    const { parcel } = this.deck.slides[index];
    if (!parcel) return null;
    const scene = this.#scenes.get(index) ?? loadScene(parcel);
    if (Math.abs(index - this.at) <= 1) this.#scenes.set(index, scene);
    scene.catch(() => this.#scenes.delete(index));
    return (await Promise.all([scene, loadPlotly(this.deck.plotly)]))[0];
  }

  /**
   * What stands above a slide's picture.
   * @param {Slide} slide
   */
  headOf({ question, notes, refusal }) {
    return [
      el("h1", { class: "bh-question" }, question),
      ...(notes ? [el("p", { class: "bh-notice bh-said-aloud", tabindex: 0 }, notes)] : []),
      ...(refusal ? [el("p", { class: "bh-notice bh-warning", role: "alert" }, refusal)] : []),
    ];
  }

  /** The page in the address, which a reload keeps. */
  #named() {
    const index = Number(location.hash.slice(1)) - 1;
    return this.deck.slides[index] ? index : 0;
  }

  #bar() {
    const { title, slides, links, words } = this.deck;
    const fill = () => (document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen());
    const turning = el("nav", {}, this.previous, this.#pages, this.next);
    return el(
      "header",
      { class: "bh-lesson" },
      links.map(([href, label]) => el("a", { href, class: "bh-anchor", onclick: keepPage }, label)),
      el("b", {}, title || slides[0].title),
      slides.length > 1 && turning,
      button(words.print, () => this.printer.print(), { class: "bh-print" }),
      title && document.fullscreenEnabled && button(words.fullScreen, fill, { class: "bh-fill" }),
    );
  }

  /** @param {Slide} slide */
  #describe(slide) {
    const { slides, words } = this.deck;
    this.#head.replaceChildren(...this.headOf(slide));
    this.#pages.selectedIndex = this.at;
    this.previous.disabled = this.at === 0;
    this.next.disabled = this.at === slides.length - 1;
    const inAll = [...new Set(slides.flatMap(({ contains }) => contains))];
    const line = [slide.data, slide.leftOut, words.cannotRefit, ...slide.contains].filter(Boolean).join(" ");
    const others = inAll.filter((sentence) => !slide.contains.includes(sentence));
    const more = [slide.settings, ...others, inAll.length ? "" : words.ownDataOnly].filter(Boolean);
    this.#about.replaceChildren(
      el("summary", {}, line, " ", el("span", { class: "bh-link" }, words.about)),
      ...more.map((text) => el("p", {}, text)),
    );
    if (slides.length > 1 && this.#named() !== this.at) location.replace(`#${this.at + 1}`);
    scrollTo(0, 0);
  }

  /** A lesson is for a projector, where its type grows with the screen. */
  #fittingZoom() {
    if (!this.deck.title || innerWidth < PROJECTOR.least) return 1;
    const larger = Math.min(innerWidth / PROJECTOR.width, innerHeight / PROJECTOR.height);
    return Math.max(1, Math.round(10 * PROJECTOR.zoom * Math.max(larger, Math.min(1, innerHeight / 640))) / 10);
  }

  #zoom() {
    const { stage } = this;
    const zoom = this.#fittingZoom();
    this.root.style.setProperty("--zoom", String(zoom));
    if (stage.scene && stage.scene.zoom !== zoom) {
      stage.scene.zoom = zoom;
      stage.refresh(true);
    }
  }
}
