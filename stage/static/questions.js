// The page of questions. Its address says what is on show: reading, revising or the chapters, and where.
/** @import { Asked, Field, Guide } from "./types.js" */
/** @import { Form } from "./form.js" */
import { el } from "./dom.js";
import { put } from "./parts.js";
import { Revision } from "./revision.js";

export class QuestionsView {
  node = el("div");
  #language = "";
  /** @type {Map<string, Element>} what an address can name, such as "topic svm" */
  #places = new Map();
  #arrange = () => {};

  /** @param {(node: HTMLElement) => Form} formOn */
  constructor(formOn) {
    this.formOn = formOn;
    const { pathname } = location;
    const follow = () => {
      if (!this.node.isConnected) removeEventListener("popstate", follow);
      else if (location.pathname === pathname) this.#show();
    };
    addEventListener("popstate", follow);
  }

  /** @param {Field} field */
  update({ guide }) {
    if (!guide || guide.language === this.#language) return;
    if (!this.#language) requestAnimationFrame(() => this.#scroll()); // once it is in the document
    this.#language = guide.language;
    this.#arrange = this.#build(guide);
    this.#arrange();
  }

  #show() {
    this.#arrange();
    this.#scroll();
  }

  /**
   * @param {HTMLElement} node
   * @param {Field[]} fields
   */
  #filled(node, fields) {
    this.formOn(node).draw(fields);
    return node;
  }

  /** @param {Asked} asked */
  #card({ id, asks, answer: fields }) {
    const answer = this.#filled(el("div", { class: "bh-reply" }), fields);
    const node = el("article", { class: "bh-card", "data-question": id }, this.#filled(el("h3"), [asks]), answer);
    this.#places.set(`id ${id}`, node);
    return { id, node, answer };
  }

  /**
   * Returns what brings the page into line with its address.
   * @param {Guide} guide
   */
  #build({ words, link, modes, topics, books }) {
    const cards = topics.map(({ questions }) => questions.map((asked) => this.#card(asked)));
    const revision = new Revision(cards.flat(), words);
    const asked = el("div", {}, revision.node);
    for (const [at, { id, heading }] of topics.entries()) {
      const section = asked.appendChild(this.#filled(el("section"), [heading]));
      section.append(...cards[at].map(({ node }) => node));
      this.#places.set(`topic ${id}`, section);
    }
    const shelf = el("div");
    for (const { id, heading, chapters } of books) {
      const section = shelf.appendChild(this.#filled(el("section"), [heading, ...chapters]));
      this.#places.set(`book ${id}`, section);
      for (const [at, chapter] of chapters.entries()) this.#places.set(`${id} ${chapter.id}`, section.children[at + 1]);
    }
    const tabs = this.#filled(el("div", { class: "bh-guide-modes" }), modes);
    const contents = this.formOn(el("div", { class: "bh-contents" }));
    this.node.replaceChildren(el("nav", { "aria-label": words.contents }, tabs, contents.node), asked, shelf);

    return () => {
      const query = new URLSearchParams(location.search);
      const mode = query.has("book") ? "books" : query.has("revise") ? "revise" : "read";
      const staying = mode === "revise" ? "&revise=1" : "";
      asked.hidden = mode === "books";
      shelf.hidden = mode !== "books";
      revision.turn(mode === "revise");
      revision.open(query.get("id"));
      for (const [at, { id }] of modes.entries()) put(tabs.children[at], "aria-current", id === mode && "page");
      const sections = (mode === "books" ? books : topics).map((section) => section.link);
      contents.draw(sections.map((field) => ({ ...field, link: field.link + staying })));
      for (const { id, answer } of cards.flat()) put(answer, "data-back", `${link}?id=${id}${staying}`);
      for (const [place, node] of this.#places) {
        const [book, chapter] = place.split(" ");
        if (Number(chapter)) put(node, "data-back", `${link}?book=${book}&chapter=${chapter}`);
      }
    };
  }

  #scroll() {
    const query = new URLSearchParams(location.search);
    const named = [
      `${query.get("book")} ${query.get("chapter")}`,
      ...["id", "topic", "book"].map((key) => `${key} ${query.get(key)}`),
    ];
    const wanted = named.map((name) => this.#places.get(name)).find(Boolean);
    for (const node of this.#places.values()) node.classList.toggle("bh-wanted", node === wanted);
    (wanted ?? this.node.parentElement)?.scrollIntoView();
  }
}
