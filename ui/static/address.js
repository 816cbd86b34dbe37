// The browser's address. One from elsewhere is a link to open, and one that we wrote bears the visit's stamp.
/** @import { Outbox } from "./outbox.js" */
/** @import { Page } from "./types.js" */
import { BASE } from "./storage.js";

const WRITING_PAUSE = 60; // ms: a write costs a paint 5 ms, and browsers limit how often the address may change

export const currentPath = () => location.pathname.slice(BASE.pathname.length).replace(/\/$/, "");

export class Address {
  /** The address that the visit knows of. */
  #known = "";
  #later = 0;

  /** @param {Outbox} outbox */
  constructor(outbox) {
    this.outbox = outbox;
  }

  /** Tell the visit where the browser is, if it does not know. */
  notice(always = false) {
    if (!always && this.#here() === this.#known) return;
    clearTimeout(this.#later);
    this.#known = this.#here();
    const stamp = history.state?.byhand ?? "";
    this.outbox.hold({ type: "arrive", path: currentPath(), query: location.search.slice(1), stamp });
  }

  /** Let the visit say where to go. */
  adopt() {
    this.#known = this.#here();
  }

  /**
   * Whether the page is for where the browser is, or else for where a message has led.
   * @param {Page} page
   */
  place(page) {
    if (this.#here() !== this.#known || this.outbox.awaits("arrive")) return "stale";
    return page.path === currentPath() ? "here" : "elsewhere";
  }

  /**
   * Go to another of Streamlit's pages as the Forward button would. `st.switch_page` adds two entries to the history.
   * @param {string} path
   */
  go(path) {
    history.pushState({}, "", new URL(path, BASE));
    dispatchEvent(new PopStateEvent("popstate"));
  }

  /**
   * @param {Page} page
   * @param {() => string} query
   */
  write(page, query) {
    clearTimeout(this.#later);
    this.#later = setTimeout(() => {
      if (this.place(page) !== "here") return;
      const search = page.address ? `?${query()}` : location.search;
      if (search === location.search && history.state?.byhand === page.stamp) return;
      history.replaceState({ byhand: page.stamp }, "", location.pathname + search + location.hash);
      this.#known = this.#here();
    }, WRITING_PAUSE);
  }

  #here() {
    return `${location.pathname}${location.search} ${history.state?.byhand}`;
  }
}
