// This tab's line to its visit. The key, and all else that must outlive a reload, is in the tab's own storage.
/** @import { Host, Page } from "./types.js" */
/** @import { Letter } from "./outbox.js" */
import { go, hrefOf } from "./address.js";
import { button, el } from "./dom.js";
import { DRAFTS, partsOf } from "./draft.js";
import { ExampleLine } from "./example-line.js";
import { Making } from "./making.js";
import { Outbox } from "./outbox.js";
import { save } from "./parts.js";
import { BASE, recall, remember } from "./storage.js";

/**
 * @typedef {object} Kept
 * @property {string} key
 * @property {boolean} isOpen whether a page is using the key. A duplicated tab finds it so, and a reload does not.
 * @property {Letter[]} waiting
 * @property {string[]} holdings what would be gone after a restart
 * @property {string} [language]
 * @property {string} [owner] the secret of whoever started a room
 */

const SLOW = 400; // ms before an upload says that it is under way
const TOLD_FOR = 8000; // ms
const EXAMPLE = { "X-Byhand-Example": "1" };

/** @implements {Host} */
export class Tab {
  /** @type {Kept} */
  #kept = { key: "", isOpen: false, waiting: [], holdings: [], ...recall("visit") };
  /** @type {Page | null} */
  page = null;
  #banner = el("div", { class: "bh-banner", role: "alert" });
  /** @type {Promise<void> | null} */
  #greeting = null;
  /** @type {Promise<unknown>} messages wait for it, so that they keep their order with an upload */
  #uploading = Promise.resolve();
  /** @type {Promise<unknown>} */
  #lastTransfer = Promise.resolve();
  #isCutOff = false;
  #transfers = 0;
  #hiding = 0;

  /**
   * @param {{ greeted: (path: string) => void, show: (page: Page, changed: boolean) => void, busy: () => void }} listener
   * @param {Host["plotly"]} plotly
   */
  constructor(listener, plotly) {
    this.listener = listener;
    this.plotly = plotly;
    this.outbox = new Outbox(
      (letters) => this.#say(letters),
      (page, letters) => this.#show(page, letters.length > 0),
      () => this.#keep(),
    );
    this.outbox.waiting = this.#kept.waiting;
    addEventListener("pagehide", () => remember("visit", { ...this.#kept, isOpen: false }));
    // Another page of this tab has had the visit meanwhile.
    addEventListener("pageshow", (event) => event.persisted && location.reload());
    const isDuplicate = this.#kept.isOpen && !("wasDiscarded" in document && document.wasDiscarded);
    this.mustGreet = /** @type {{ copy: boolean } | null} */ ({ copy: isDuplicate });
    this.takeSecret();
  }

  /** Out of the address, where a projector would show it. Returns whether there was one. */
  takeSecret() {
    const owner = new URLSearchParams(location.hash.slice(1)).get("owner");
    if (!owner) return false;
    history.replaceState(history.state, "", location.pathname + location.search);
    this.#kept.owner = owner;
    this.mustGreet ??= { copy: false };
    return true;
  }

  get key() {
    return this.#kept.key;
  }

  get isBusy() {
    return this.outbox.isBusy || this.#transfers > 0;
  }

  /** @param {string} query */
  linkTo(query) {
    return `${location.origin}${location.pathname}?${query}`;
  }

  hrefOf = hrefOf;
  go = go;

  /** @type {Host["search"]} */
  async search(text, signal) {
    const response = await this.#post("search", JSON.stringify([text, this.page?.language ?? "en"]), {}, signal);
    return response.json();
  }

  /** @type {Host["example"]} */
  example(show) {
    return new ExampleLine(this, (action, body, signal) => this.#post(action, body, EXAMPLE, signal), show);
  }

  /** @type {Host["frames"]} */
  frames(token, steps, signal) {
    return this.#post("frames", JSON.stringify([token, steps]), {}, signal);
  }

  /** @type {Host["open"]} */
  async open(token, step, path) {
    const response = await this.#post("open", JSON.stringify([token, step, path]));
    if (response.ok) return response.json();
    this.outbox.refresh(); // the visit has let go of this scene, and makes another when it is asked for the page
    return { lights: [] };
  }

  /** @param {string} kind */
  download(kind) {
    return this.#transfer(async () => {
      const response = await this.#post("download", JSON.stringify(kind));
      if (!response.ok) return this.#tell(await response.text(), TOLD_FOR);
      save(await response.blob(), decodeURIComponent(response.headers.get("X-Byhand-Name") ?? kind));
    });
  }

  /** @type {Host["make"]} */
  make(name) {
    return this.#transfer(async () => {
      this.#tell("");
      const making = new Making(this.page?.words ?? {});
      const told = await making.run(name, (signal) => this.#post("make", JSON.stringify(name), {}, signal));
      if (told) this.#tell(told, 2 * TOLD_FOR);
    });
  }

  /** @type {Host["upload"]} */
  upload(file, purpose) {
    return this.#transfer(async () => {
      const words = this.page?.words ?? {};
      if (file.size > (this.page?.mostBytes ?? Infinity))
        return this.#tell(`${file.name}: ${words.tooLarge}`, TOLD_FOR);
      const slow = setTimeout(() => this.#tell(words.reading), SLOW);
      const sending = this.#sendFile(file, file.name, purpose).finally(() => clearTimeout(slow));
      this.#uploading = sending.catch(() => {});
      const response = await sending;
      this.#tell(response.ok ? "" : `${file.name}: ${words.notSent}`, TOLD_FOR);
      await this.outbox.refresh();
      if (this.page) this.listener.show(this.page, true);
    });
  }

  /**
   * A file goes either way only after every message and file before it.
   * @param {() => Promise<void>} move
   */
  async #transfer(move) {
    this.#transfers++;
    try {
      const transfer = this.#lastTransfer.then(() => this.outbox.refresh()).then(move);
      this.#lastTransfer = transfer.catch(() => {});
      await transfer;
    } catch {
      this.#tell(this.page?.words.notSent, TOLD_FOR);
    } finally {
      this.#transfers--;
      this.listener.busy();
    }
  }

  /**
   * @param {Letter[]} letters
   * @returns {Promise<Page | null>}
   */
  async #say(letters) {
    try {
      await this.#uploading;
      if (this.mustGreet) {
        this.#greeting ??= this.#greet(this.mustGreet.copy).finally(() => (this.#greeting = null));
        await this.#greeting;
        letters.splice(0, Infinity, ...this.outbox.waiting);
      }
      const response = await this.#post("say", JSON.stringify(letters.map(({ number, message }) => [number, message])));
      if (response.status === 410) {
        this.mustGreet = { copy: false };
        return await this.#say(letters);
      }
      if (response.status === 409) return null;
      if (response.status === 400) this.outbox.waiting = []; // left by another version, and never to be understood
      if (!response.ok) throw new Error(response.statusText);
      return await response.json();
    } catch (error) {
      this.#isCutOff = true;
      this.#tell(this.page?.words.offline, 0, true);
      throw error;
    }
  }

  /** @param {boolean} copy */
  async #greet(copy) {
    const { language, holdings, owner } = this.#kept;
    const languages = [new URLSearchParams(location.search).get("lang"), language, navigator.language];
    const response = await this.#post("hello", JSON.stringify({ languages, copy, holdings, owner }));
    const { key, isNew, heard, path } = await response.json();
    this.#kept.key = key;
    this.outbox.last = Math.max(this.outbox.last, heard, ...this.outbox.waiting.map(({ number }) => number));
    // Other messages were about what is gone.
    if (isNew) this.outbox.waiting = this.outbox.waiting.filter((letter) => DRAFTS.some((one) => one.isAbout(letter)));
    for (const { name, copy: kept } of isNew ? DRAFTS : []) {
      if (kept) await this.#sendFile(JSON.stringify(kept.file), JSON.stringify(kept.numbers), name);
    }
    this.mustGreet = null;
    this.listener.greeted(isNew ? path : "");
  }

  /**
   * @param {Page} page
   * @param {boolean} changed
   */
  #show(page, changed) {
    if (this.#isCutOff) this.#tell("");
    this.#isCutOff = false;
    this.page = page;
    this.listener.show(page, changed);
    for (const draft of DRAFTS) {
      if (page.drafts[draft.name].stamp !== draft.stamp) this.#keepDraft(draft, page).catch(() => {}); // the next page tries again
    }
  }

  /**
   * @param {(typeof DRAFTS)[number]} draft
   * @param {Page} page
   */
  async #keepDraft(draft, page) {
    const { stamp, numbers } = page.drafts[draft.name];
    const file = stamp && (await (await this.#post("download", `"${draft.name}-to-keep"`)).json());
    if (this.page?.drafts[draft.name].stamp !== stamp || (file && partsOf(file).length !== numbers.length)) return;
    draft.keep(file ? { stamp, numbers, file } : null);
    this.#keep();
  }

  #keep() {
    if (this.page) {
      const { holdings, drafts, words, language } = this.page;
      const behind = DRAFTS.filter(({ name, stamp }) => drafts[name].stamp && drafts[name].stamp !== stamp);
      const unkept = behind.map(({ name }) => words[`${name}Gone`]);
      Object.assign(this.#kept, { holdings: [...holdings, ...unkept], language });
    }
    Object.assign(this.#kept, { waiting: this.outbox.waiting, isOpen: true });
    remember("visit", this.#kept);
    this.listener.busy();
  }

  /**
   * @param {string} [text] nothing hides the banner
   * @param {number} [time] ms, or 0 until something else is told
   * @param {boolean} [offersDrafts]
   */
  #tell(text, time = 0, offersDrafts = false) {
    clearTimeout(this.#hiding);
    if (!text) return this.#banner.remove();
    if (time) this.#hiding = setTimeout(() => this.#tell(""), time);
    if (this.#banner.isConnected && this.#banner.firstChild?.textContent === text) return;
    const rescues = DRAFTS.filter(({ copy }) => offersDrafts && copy).map((draft) =>
      button(this.page?.words[`${draft.name}Kept`], () => save(draft.file(this.outbox.waiting), `${draft.name}.json`)),
    );
    this.#banner.replaceChildren(text, ...rescues);
    document.body.append(this.#banner);
  }

  /** @type {(content: BodyInit, name: string, purpose: string) => Promise<Response>} */
  #sendFile(content, name, purpose) {
    return this.#post("upload_file", content, {
      "X-Byhand-Name": encodeURIComponent(name),
      "X-Byhand-Purpose": purpose,
    });
  }

  /** @type {(action: string, body: BodyInit, headers?: Record<string, string>, signal?: AbortSignal) => Promise<Response>} */
  #post(action, body, headers = {}, signal = undefined) {
    const all = { ...headers, "X-Byhand-Visit": this.key || "new" };
    return fetch(new URL(`_byhand/${action}`, BASE), { method: "POST", body, headers: all, signal });
  }
}
