// Messages on their way to the visit. Each is numbered and repeated until a page says that it was heard,
// so they count once and in order, whatever becomes of a request.
/** @import { Message, Page } from "./types.js" */

/** @typedef {{ number: number, message: Message, about?: string }} Letter */

const QUICK = 150; // ms: the picture follows a drag while answers come this soon
const PATIENCE = 200; // ms: after this, a newer message does not wait for the answer to an older one, which is abandoned
const RETRY = 1500; // ms

export class Outbox {
  /** @type {Letter[]} */
  waiting = [];
  last = 0;
  isQuick = true;
  /** The last number that has been put in a request. */
  #posted = 0;
  #wanted = false;
  /** @type {{ began: number } | null} */
  #asking = null;
  /** @type {(() => void)[]} */
  #whenAnswered = [];

  /**
   * @param {(letters: Letter[]) => Promise<Page | null>} ask null where the visit changed meanwhile. It rejects where
   *   there is no answer.
   * @param {(page: Page, letters: Letter[]) => void} show
   * @param {() => void} onChange for keeping what waits, and showing that something does
   */
  constructor(ask, show, onChange) {
    this.ask = ask;
    this.show = show;
    this.onChange = onChange;
  }

  get isBusy() {
    return this.#wanted || Boolean(this.#asking);
  }

  /**
   * Keep a message for the next request. It replaces the one before if both are `about` the same thing.
   * @param {Message} message
   * @param {string} [about]
   */
  hold(message, about) {
    if (about && this.waiting.at(-1)?.about === about) this.waiting.pop();
    this.last = Math.max(this.last + 1, Date.now());
    this.waiting.push({ number: this.last, message, about });
    this.onChange();
    return this.last;
  }

  /** @type {Outbox["hold"]} */
  send(message, about) {
    const number = this.hold(message, about);
    this.flush();
    return number;
  }

  /** Send what is held, if anything is. */
  flush() {
    if (this.waiting.some(({ number }) => number > this.#posted)) this.refresh();
  }

  /** Ask for the page. Resolves when it has come, with everything so far in it. */
  refresh() {
    this.#wanted = true;
    /** @type {Promise<void>} */
    const answered = new Promise((resolve) => this.#whenAnswered.push(resolve));
    this.#post();
    return answered;
  }

  /** @param {string} type */
  awaits(type) {
    return this.waiting.some(({ message }) => message.type === type);
  }

  async #post() {
    if (!this.#wanted || (this.#asking && performance.now() - this.#asking.began < PATIENCE)) return;
    const asking = { began: performance.now() };
    const letters = [...this.waiting];
    const answered = [...this.#whenAnswered];
    this.#asking = asking;
    this.#wanted = false;
    this.#posted = this.last;
    this.onChange();
    const impatient = setTimeout(() => this.#post(), PATIENCE + 10);
    const page = await this.ask(letters).catch(() => undefined);
    clearTimeout(impatient);
    if (this.#asking !== asking) return; // overtaken
    this.#asking = null;
    if (!page) {
      this.#wanted = true;
      setTimeout(() => this.#post(), page === null ? 0 : RETRY);
      return;
    }
    this.isQuick = performance.now() - asking.began < QUICK;
    this.waiting = this.waiting.filter(({ number }) => number > page.heard);
    this.#post();
    this.show(page, letters);
    this.onChange();
    for (const resolve of this.#whenAnswered.splice(0, answered.length)) resolve();
  }
}
