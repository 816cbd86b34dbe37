// A lab's page: its fields in five regions, around the stage.
/** @import { Host, Page } from "./types.js" */
import { el } from "./dom.js";
import { Form } from "./form.js";
import { Stage } from "./stage.js";

const STEPPING_PAUSE = 150; // ms

/** @param {Page | null} page */
const solutionOn = (page) => page?.regions?.solution?.[0]?.solution?.title;

export class LabPage {
  root = el("div", { "data-stage": "", class: "bh-page" });
  /** @type {Page | null} */
  page = null;
  #later = 0;

  /**
   * @param {HTMLElement} parent
   * @param {Host} host
   * @param {() => void} onQuery called when the link's query may have changed
   */
  constructor(parent, host, onQuery) {
    this.host = host;
    this.onQuery = onQuery;
    this.context = { host, words: {}, heard: 0 };
    const region = (/** @type {string} */ name) => new Form(el("div", { class: `bh-${name}` }), this.context);
    this.regions = {
      top: region("top"),
      head: region("head"),
      side: region("aside"),
      below: region("below"),
      solution: region("solving"),
    };
    const { top, head, side, below, solution } = this.regions;
    parent.append(this.root);
    this.stage = new Stage(this.root, {
      host,
      send: (message, about) => host.outbox.send({ ...message, lab: this.page?.lab }, about),
      stepped: () => this.#stepped(),
      turn: (offset) => this.#turn(offset),
      link: () => host.linkTo(this.query()),
    });
    const main = el("div", { class: "bh-main" }, head.node, this.stage.node, solution.node);
    this.root.append(el("div", { class: "bh-screen" }, top.node, side.node, main), below.node);
    // The player would take a swept control straight out of the user's hand.
    side.node.addEventListener("input", () => this.stage.scene?.sweep && this.stage.player.pause());
  }

  /** @param {Page} page */
  show(page) {
    const isOtherLab = page.lab !== this.page?.lab;
    const isOtherPicture = page.scene?.view !== this.page?.scene?.view;
    // A button far below has changed the picture.
    if (isOtherPicture && this.regions.below.node.matches(":focus-within")) this.#scrollToTop();
    const isOtherSolution = solutionOn(page) !== solutionOn(this.page);
    this.page = page;
    Object.assign(this.context, { words: page.words, heard: page.heard });
    for (const [name, form] of Object.entries(this.regions)) form.draw(page.regions?.[name] ?? []);
    if (isOtherLab) this.regions.side.node.scrollTop = 0;
    if (isOtherSolution) this.#showTheTop();
    this.stage.load(page.scene ? { ...page.scene, words: page.words } : null);
    this.#showSwept();
    this.onQuery();
  }

  /** A cell leaves the scrolling of its notebook to the reader, until its own top is out of sight. */
  #scrollToTop() {
    if (!this.page?.inCell || this.root.getBoundingClientRect().top < 0) this.root.scrollIntoView();
  }

  /** The button that led here is gone, and on a phone the page's length has changed under the reader. */
  #showTheTop() {
    const { node } = this.regions.solution;
    node.scrollTop = 0;
    this.#scrollToTop();
    if (document.activeElement?.closest(".bh-stage")) node.querySelector("button")?.focus({ preventScroll: true });
  }

  /**
   * To another page of the open lesson, if there is one.
   * @param {number} offset
   */
  #turn(offset) {
    const { at = 0, pages = 0 } = this.page?.lesson ?? {};
    const index = at + offset;
    if (pages && index >= 0 && index < pages) this.host.outbox.send({ type: "turn-to", index, at_end: offset < 0 });
  }

  /** The link's query, at the step on show. */
  query() {
    const { scene, step } = this.stage;
    const address = this.page?.address ?? "";
    if (!scene) return address;
    if (!scene.sweep) return `${address}&step=${step}`;
    const swept = this.#swept();
    const pairs = address.split("&").map((pair) => {
      const [key] = pair.split("=");
      return key in swept ? `${key}=${encodeURIComponent(swept[key]).replaceAll("%2C", ",")}` : pair;
    });
    return pairs.join("&");
  }

  /** The controls that the step on show sets, beyond what the page has. */
  #swept() {
    const { scene, step } = this.stage;
    if (!scene?.sweep || !this.host.outbox.awaits("step")) return {};
    return { ...scene.sweep.holding, [scene.sweep.control]: scene.sweep.values[step] };
  }

  #showSwept() {
    for (const [name, text] of Object.entries(this.#swept())) {
      for (const form of Object.values(this.regions)) form.show(name, text);
    }
  }

  /** The visit hears of a step with the next message, so that playing needs no server. */
  #stepped() {
    const { scene, step, player } = this.stage;
    if (!scene) return;
    const { sweep, opening, view: cue } = scene;
    const place = sweep
      ? { settings: { ...sweep.holding, [sweep.control]: sweep.values[step] } }
      : { step: step === opening ? null : step };
    this.host.outbox.hold({ type: "step", lab: this.page?.lab, cue, ...place }, "step");
    this.#showSwept();
    this.onQuery();
    clearTimeout(this.#later);
    const catchUp = () => {
      if (player.playing) this.#later = setTimeout(catchUp, STEPPING_PAUSE);
      else this.host.outbox.flush();
    };
    if (sweep && this.page?.followsSteps) this.#later = setTimeout(catchUp, STEPPING_PAUSE);
  }
}
