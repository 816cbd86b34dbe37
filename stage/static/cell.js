// A lab in a notebook's cell: the line to its visit in the kernel, and the views of it. notebook.py is the other side.
/** @import { Host, Kernel, Page, WidgetModel } from "./types.js" */
import { el } from "./dom.js";
import { plotly } from "./library.js";
import { Outbox } from "./outbox.js";
import { LabPage } from "./page.js";
import { put, save } from "./parts.js";

const STYLES = ["form.css", "stage.css", "solution.css", "blanks.css", "code.css", "cell.css"];
const STEP_PAUSE = 120; // ms after the last step, when Python hears of it
const LONG_WAIT = 4000; // ms before a cell says that the kernel has not answered

const styles = new CSSStyleSheet();

/**
 * @param {Map<string, Blob>} files
 * @param {(script: BlobPart) => string} urlOf
 */
export async function install(files, urlOf) {
  const file = (/** @type {string} */ name) => /** @type {Blob} */ (files.get(name));
  const fonts = { "By Hand Math": "math-font", "Source Sans": "text-font" };
  for (const [family, name] of Object.entries(fonts)) {
    const weight = name === "text-font" ? "200 900" : "normal";
    document.fonts.add(await new FontFace(family, await file(name).arrayBuffer(), { weight }).load());
  }
  // The notebook's own charts may be using another Plotly under the same name.
  const theirs = Reflect.get(globalThis, "Plotly");
  await import(urlOf(file("plotly.min.js")));
  plotly();
  Reflect.set(globalThis, "Plotly", theirs);
  const texts = await Promise.all(STYLES.map((name) => file(name).text()));
  // Plotly styles the document alone, and marimo puts a cell in a shadow root.
  const plotlys = /** @type {HTMLStyleElement | null} */ (document.getElementById("plotly.js-style-global"));
  styles.replaceSync([...[...(plotlys?.sheet?.cssRules ?? [])].map((rule) => rule.cssText), ...texts].join("\n"));
}

/** A cell has no other pages to lead to, and takes its table from Python. */
function absent() {
  return /** @type {never} */ (undefined);
}

/** @implements {Host} */
export class Line {
  /** @type {Page | null} */
  page = null;
  /** @type {Set<View>} */
  #views = new Set();
  #pause = 0;
  #waiting = 0;
  plotly = async () => {};
  make = absent;
  upload = absent;
  linkTo = absent;
  hrefOf = absent;
  go = absent;
  search = absent;
  example = absent;

  /**
   * @param {Kernel} ask
   * @param {WidgetModel} model
   */
  constructor(ask, model) {
    this.ask = ask;
    this.outbox = new Outbox(
      (letters) =>
        this.#json(
          "say",
          letters.map(({ number, message }) => [number, message]),
        ),
      (page) => this.#show(page),
      () => this.#watchKernel(),
    );
    model.on("msg:custom", ({ changed }) => changed && this.outbox.refresh());
    this.ready = this.outbox.refresh();
  }

  /**
   * Resolves with the way to take it away again.
   * @param {HTMLElement} parent
   */
  async showIn(parent) {
    await this.ready;
    const view = new View(parent, this, () => this.#stepped());
    this.#views.add(view);
    return () => {
      this.#views.delete(view);
      view.remove();
    };
  }

  /** @type {Host["frames"]} */
  async frames(token, steps, signal) {
    const stream = String(Math.random());
    let answer = await this.ask("frames", [stream, token, steps]);
    if (answer.gone) return new Response(null, { status: 409 });
    /** @param {ReadableStreamDefaultController} frames */
    const pull = async (frames) => {
      if (signal.aborted && answer.more) this.ask("frames", [stream, "", null]);
      if (signal.aborted || answer.refusal || answer.gone) return frames.error(answer.refusal);
      frames.enqueue(new Uint8Array(await new Blob(answer.buffers).arrayBuffer()));
      if (answer.more) answer = await this.ask("frames", [stream, token, null]);
      else frames.close();
    };
    return new Response(new ReadableStream({ pull }));
  }

  /** @type {Host["open"]} */
  async open(token, step, path) {
    const opened = await this.#json("open", [token, step, path]);
    if (!opened) this.outbox.refresh(); // the visit has let go of this scene, and makes another for the page
    return opened ?? { lights: [] };
  }

  /** @param {string} kind */
  async download(kind) {
    await this.outbox.refresh();
    const { name = kind, buffers, refusal = "" } = await this.ask("download", kind);
    this.#tell(refusal);
    if (!refusal) save(new Blob(buffers), name);
  }

  /** @type {(action: string, body: unknown) => Promise<Page & Awaited<ReturnType<Host["open"]>>>} */
  async #json(action, body) {
    const { buffers, refusal } = await this.ask(action, body);
    if (refusal) throw new Error(refusal);
    return new Response(new Blob(buffers)).json();
  }

  /** @param {Page} page */
  #show(page) {
    this.page = page;
    this.outbox.last = Math.max(this.outbox.last, page.heard); // another tab's clock may be ahead
    this.#tell("");
    for (const view of this.#views) view.show();
  }

  /** The stage keeps a step to itself until the next message, and Python may ask before there is one. */
  #stepped() {
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.outbox.flush(), STEP_PAUSE);
  }

  /** A kernel says nothing when it is busy with another cell, or has been restarted. */
  #watchKernel() {
    if (this.outbox.isBusy) this.#waiting ||= setTimeout(() => this.#tell(this.page?.words.noKernel), LONG_WAIT);
    else {
      clearTimeout(this.#waiting);
      this.#waiting = 0;
    }
  }

  /** @param {string} [text] */
  #tell(text = "") {
    for (const { notice } of this.#views) Object.assign(notice, { textContent: text, hidden: !text });
  }
}

class View {
  notice = el("p", { class: "bh-notice bh-warning", role: "alert", hidden: "" });
  // JupyterLab leaves the keys alone within the second attribute.
  #node = el("div", { "data-cell": "", "data-lm-suppress-shortcuts": "true", tabindex: -1 });
  /** @type {LabPage | undefined} */
  #lab;

  /**
   * A notebook puts a cell on the page when it is scrolled to, and may take it off again.
   * @param {HTMLElement} parent
   * @param {Line} line
   * @param {() => void} onStep
   */
  constructor(parent, line, onStep) {
    this.line = line;
    parent.replaceChildren(this.#node);
    let width = 0;
    this.sizes = new ResizeObserver(() => {
      const isBack = !width;
      width = this.#node.clientWidth;
      if (!(width && isBack)) return;
      const root = /** @type {Document | ShadowRoot} */ (this.#node.getRootNode());
      if (!root.adoptedStyleSheets.includes(styles)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, styles];
      this.#lab ??= new LabPage(this.#node, line, onStep);
      this.#lab.root.prepend(this.notice);
      this.show();
      this.#lab.stage.refresh(true);
    });
    this.sizes.observe(this.#node);
  }

  show() {
    const { page } = this.line;
    put(this.#node, "lang", page?.language);
    if (page) this.#lab?.show(page);
  }

  remove() {
    this.sizes.disconnect();
    this.#lab?.root.remove();
  }
}
