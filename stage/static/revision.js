// Revising: which questions the reader knew and which to ask again. Only this browser knows.
/** @import { Words } from "./types.js" */
import { button, el } from "./dom.js";
import { put, write } from "./parts.js";

/** @typedef {{ id: string, node: HTMLElement, answer: HTMLElement }} Card */

const KEY = "byhand revision";
const VERDICTS = ["knew", "again"];
/** @type {Record<string, (mark?: string) => boolean>} */
const FILTERS = { onlyAll: () => true, onlyAgain: (mark) => mark === "again", onlyNew: (mark) => !mark };

/** @type {Record<string, string>} by question. Where the browser refuses its storage, they last as long as the page. */
let marks = {};
let lastFilter = "onlyAll"; // outlasts a visit to a lab, so that Back returns to the same questions

function recall() {
  try {
    marks = { ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {}
}

function remember() {
  try {
    localStorage.setItem(KEY, JSON.stringify(marks));
  } catch {}
}

export class Revision {
  #isOn = false;

  /**
   * @param {Card[]} cards
   * @param {Words} words
   */
  constructor(cards, words) {
    this.words = words;
    this.cards = cards.map((card) => this.#withButtons(card));
    this.filters = Object.keys(FILTERS).map((name) => ({ name, node: button("", () => this.#filter(name)) }));
    this.none = el("p", { class: "bh-remark", hidden: "" }, words.none);
    const clear = button(words.clear, () => this.#clear(), { class: "bh-quiet" });
    const row = el("div", { class: "bh-row" }, [...this.filters.map(({ node }) => node), clear]);
    this.node = el("div", { class: "bh-revising", hidden: "" }, el("p", {}, words.how), row, this.none);
  }

  /** @param {boolean} isOn */
  turn(isOn) {
    if (isOn === this.#isOn) return;
    this.#isOn = isOn;
    this.node.hidden = !isOn;
    for (const card of this.cards) card.buttons.hidden = !isOn;
    this.#filter(isOn ? lastFilter : "onlyAll");
  }

  /**
   * The one that the reader comes back to, with its answer as they left it.
   * @param {string | null} id
   */
  open(id) {
    const card = this.cards.find((one) => one.id === id);
    if (!card || !this.#isOn) return;
    card.node.hidden = false;
    card.node.parentElement?.removeAttribute("hidden");
    card.show(true);
  }

  /** @param {Card} card */
  #withButtons(card) {
    const reveal = button(this.words.reveal, () => show(Boolean(card.answer.hidden)), { class: "bh-reveal" });
    const show = (/** @type {boolean} */ isShown) => {
      card.answer.hidden = !isShown;
      write(reveal, isShown ? this.words.hide : this.words.reveal);
      put(reveal, "aria-expanded", isShown);
    };
    const verdicts = VERDICTS.map((name) => button(this.words[name], () => this.#mark(card.id, name), { value: name }));
    const buttons = el("div", { class: "bh-row bh-verdicts", hidden: "" }, reveal, verdicts);
    card.node.append(buttons);
    return { ...card, buttons, reveal, verdicts, show };
  }

  /** @param {string} only */
  #filter(only) {
    if (this.#isOn) lastFilter = only;
    recall();
    for (const { id, node, show } of this.cards) {
      node.hidden = !FILTERS[only](marks[id]);
      show(!this.#isOn);
    }
    for (const topic of new Set(this.cards.map(({ node }) => node.parentElement))) {
      if (topic) topic.hidden = !topic.querySelector("article:not([hidden])");
    }
    this.none.hidden = this.cards.some(({ node }) => !node.hidden);
    this.#count();
  }

  /**
   * The card stays in its place, closed, and the next one is up.
   * @param {string} id
   * @param {string} verdict
   */
  #mark(id, verdict) {
    recall(); // another tab may have marked more
    marks[id] = verdict;
    remember();
    this.#count();
    const listed = this.cards.filter(({ node }) => !node.hidden);
    const at = listed.findIndex((card) => card.id === id);
    listed[at].show(false);
    listed[at + 1]?.reveal.focus();
  }

  #clear() {
    if (!confirm(this.words.sure)) return;
    marks = {};
    remember();
    this.#filter("onlyAll");
  }

  #count() {
    for (const { id, node, verdicts } of this.cards) {
      put(node, "data-mark", this.#isOn ? marks[id] : undefined);
      for (const verdict of verdicts) put(verdict, "aria-pressed", verdict.value === marks[id]);
    }
    for (const { name, node } of this.filters) {
      write(node, `${this.words[name]} (${this.cards.filter(({ id }) => FILTERS[name](marks[id])).length})`);
      put(node, "aria-pressed", name === lastFilter);
    }
  }
}
