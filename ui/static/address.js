// The browser's address. One from elsewhere is a link to open, and one that we wrote bears the visit's stamp.
/** @import { Outbox } from "./outbox.js" */
/** @import { Page } from "./types.js" */
import { BASE } from "./storage.js";

const WRITING_PAUSE = 60; // ms: a write costs a paint 5 ms, and browsers limit how often the address may change

export const currentPath = () => location.pathname.slice(BASE.pathname.length).replace(/\/$/, "");

/** @param {string} link such as "/svm?lab=dual" */
export const hrefOf = (link) => BASE.pathname + link.slice(1);

/**
 * Go to any of Streamlit's pages as the Forward button would. `st.switch_page` adds two entries to the history.
 * @param {string} link
 * @param {string | null} [back] where Back is to lead, in place of here
 */
export function go(link, back) {
  if (back) history.replaceState({}, "", hrefOf(back));
  const isHere = hrefOf(link) === location.pathname + location.search;
  history[isHere ? "replaceState" : "pushState"]({}, "", hrefOf(link));
  document.querySelector(".stMain")?.scrollTo(0, 0);
  dispatchEvent(new PopStateEvent("popstate"));
}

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
