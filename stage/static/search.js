// The search box that every page has: a combobox whose options are links. Python finds and ranks them.
/** @import { Found, Host, Words } from "./types.js" */
import { el, icon } from "./dom.js";
import { Form } from "./form.js";
import { put, write } from "./parts.js";
import { followTheme } from "./stage.js";

const LENS = "M-6.5,-1.5a5,5 0 1 0 10,0a5,5 0 1 0 -10,0M2.2,2.2l4.6,4.6";
const COMPOSING = 229; // the key code that Safari gives the Enter which ends a composition
const TYPED_IN = "input:not([type=range], [type=checkbox], [type=file]), textarea, [contenteditable]";
/** @type {Record<string, number>} */
const MOVES = { ArrowDown: 1, ArrowUp: -1, PageDown: 5, PageUp: -5 };

export class Search {
  #input = el("input", {
    type: "search",
    role: "combobox",
    "aria-autocomplete": "list",
    "aria-controls": "bh-hits",
    "aria-expanded": "false",
    "aria-keyshortcuts": "/ Control+K Meta+K",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "search",
  });
  #list = el("div", { id: "bh-hits", role: "listbox", class: "bh-hits" });
  #status = el("p", { role: "status", class: "bh-remark" });
  #popup = el("div", { class: "bh-found", hidden: "", tabindex: -1 }, this.#list, this.#status);
  #active = 0;
  #asking = new AbortController();
  /** @type {Promise<unknown>} Enter waits for the results of what was typed */
  #answered = Promise.resolve();
  /** @type {Element | null} where the focus was, before a key brought it here */
  #cameFrom = null;

  /**
   * @param {HTMLElement} parent
   * @param {Host} host
   */
  constructor(parent, host) {
    this.host = host;
    /** @type {Words} */
    this.words = {};
    this.form = new Form(this.#list, { host, words: {}, heard: 0 });
    const lens = icon({ d: LENS, fill: "none", stroke: "currentColor", strokeWidth: 1.7, strokeLinecap: "round" });
    const box = el("label", {}, lens, this.#input, el("kbd", { "aria-hidden": "true" }, "/"));
    this.node = el("div", { class: "bh-search", role: "search", hidden: "" }, box, this.#popup);
    parent.prepend(this.node);
    followTheme(this.node);
    this.#input.onfocus = () => this.#ask(); // with no text, this has the index built meanwhile
    this.#input.onblur = () => this.#close();
    this.#input.oninput = (event) => this.#ask(/** @type {InputEvent} */ (event).isComposing);
    this.#input.addEventListener("compositionend", () => this.#ask());
    this.#popup.onmousedown = (event) => event.preventDefault(); // the box keeps the focus, so the list stays
    this.#list.onpointermove = ({ target }) => {
      const at = this.#options.findIndex((option) => target instanceof Node && option.contains(target));
      if (at >= 0) this.#activate(at);
    };
    addEventListener("popstate", () => this.#leave());
    // The window hears of a key before the player does.
    addEventListener("keydown", (event) => this.#onKey(event), true);
  }

  /** @param {Words} words */
  label(words) {
    this.words = words;
    put(this.#input, "placeholder", words.search);
    put(this.#input, "aria-label", words.searchHelp);
    put(this.#list, "aria-label", words.search);
    this.node.hidden &&= false;
  }

  get #options() {
    return [...this.#list.querySelectorAll("a")];
  }

  /** @param {boolean} isComposing pinyin is not to be told that it finds nothing, but Android composes every word */
  #ask(isComposing = false) {
    const text = this.#input.value.trim();
    if (text) this.#asking.abort();
    else this.#close();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    this.#answered = this.host
      .search(text, signal)
      .catch(() => ({ hits: [], status: this.words.notSearched }))
      .then((found) => text && !signal.aborted && (found.hits.length || !isComposing) && this.#show(found));
  }

  /** @param {Found} found */
  #show({ hits, status }) {
    this.form.draw(hits);
    for (const [at, option] of this.#options.entries()) {
      Object.assign(option, { id: `bh-hit-${at}`, role: "option", tabIndex: -1 });
    }
    this.#popup.hidden = false;
    write(this.#status, status);
    put(this.#input, "aria-expanded", hits.length > 0);
    this.#activate(0);
    this.#popup.scrollTop = 0;
  }

  /** @param {number} at */
  #activate(at) {
    this.#active = at;
    for (const [other, option] of this.#options.entries()) put(option, "aria-selected", other === at);
    put(this.#input, "aria-activedescendant", this.#options[at]?.id);
  }

  #close() {
    this.#asking.abort();
    this.#popup.hidden = true;
    this.form.draw([]);
    put(this.#input, "aria-expanded", false);
    put(this.#input, "aria-activedescendant", undefined);
  }

  #leave() {
    this.#input.value = "";
    this.#input.blur();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const isHere = event.target === this.#input;
    if (event.isComposing || event.keyCode === COMPOSING) {
      if (isHere) event.stopPropagation(); // an input method turns its pages with the player's keys
      return;
    }
    const act = this.#summoning(event) ?? (isHere ? this.#meaning(event.key) : undefined);
    if (!act) return;
    event.preventDefault();
    event.stopPropagation();
    act();
  }

  /** @param {KeyboardEvent} event */
  #summoning({ key, ctrlKey, metaKey, altKey, shiftKey, target }) {
    const isTyping = target instanceof Element && target.matches(TYPED_IN);
    const isWanted = ctrlKey || metaKey ? key === "k" && !altKey && !shiftKey : key === "/" && !isTyping;
    if (!isWanted || this.node.hidden) return undefined;
    return () => {
      if (target !== this.#input) this.#cameFrom = document.activeElement;
      this.#input.focus();
      this.#input.select();
    };
  }

  /** @param {string} key */
  #meaning(key) {
    if (key === "Escape") return () => this.#giveBack();
    if (key === "Enter") return () => this.#answered.then(() => this.#options[this.#active]?.click());
    if (key in MOVES && !this.#popup.hidden) return () => this.#move(MOVES[key]);
    return undefined;
  }

  /** @param {number} by the arrows go round, and the page keys stop at the ends */
  #move(by) {
    const count = this.#options.length;
    const wish = this.#active + by;
    this.#activate(Math.abs(by) === 1 ? (wish + count) % count : Math.min(Math.max(wish, 0), count - 1));
    this.#options[this.#active]?.scrollIntoView({ block: "nearest" });
  }

  #giveBack() {
    this.#leave();
    if (this.#cameFrom instanceof HTMLElement) this.#cameFrom.focus({ preventScroll: true });
    this.#cameFrom = null;
  }
}
