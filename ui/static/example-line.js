// The line to the home page's example. Nothing of it is kept in the tab: a reload loses nothing worth keeping.
/** @import { Host, Page } from "./types.js" */
/** @import { Letter } from "./outbox.js" */
import { Outbox } from "./outbox.js";

/** @implements {Host} */
export class ExampleLine {
  /**
   * @param {Host} tab
   * @param {(action: string, body: string, signal?: AbortSignal) => Promise<Response>} post
   * @param {(page: Page) => void} show
   */
  constructor(tab, post, show) {
    this.post = post;
    this.tab = tab;
    this.outbox = new Outbox(
      (letters) => this.#say(letters),
      show,
      () => {},
    );
    this.plotly = tab.plotly;
    this.hrefOf = tab.hrefOf;
    this.go = tab.go;
    this.linkTo = tab.linkTo.bind(tab);
    this.download = tab.download.bind(tab);
    this.make = tab.make.bind(tab);
    this.upload = tab.upload.bind(tab);
    this.search = tab.search.bind(tab);
    this.example = tab.example.bind(tab);
  }

  /** @type {Host["frames"]} */
  frames(token, steps, signal) {
    return this.post("frames", JSON.stringify([token, steps]), signal);
  }

  /** @type {Host["open"]} */
  async open(token, step, path) {
    const response = await this.post("open", JSON.stringify([token, step, path]));
    if (response.ok) return response.json();
    this.outbox.refresh();
    return { lights: [] };
  }

  /** @param {Letter[]} letters */
  async #say(letters) {
    const say = () => this.post("say", JSON.stringify(letters.map(({ number, message }) => [number, message])));
    const response = await say();
    if (response.status === 409) return null;
    if (response.ok) return response.json();
    await this.tab.outbox.refresh(); // the visit is not there yet, or is gone
    return (await say()).json();
  }
}
