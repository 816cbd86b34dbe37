// A file for a whole class: its progress, a way to stop it, and then saving or printing it.
/** @import { Words } from "./types.js" */
import { button, el } from "./dom.js";
import { save } from "./parts.js";

/** @typedef {{ done?: number, of?: number, remarks?: string[], file?: string, refusal?: string }} Line */

const STYLES = ["handout.css", "font.css"];

export class Making {
  #stopping = new AbortController();
  #count = el("span");
  #bar = el("progress");

  /** @param {Words} words */
  constructor(words) {
    this.words = words;
    const stop = button(words.stop, () => this.#stopping.abort());
    this.#bar.ariaLabel = words.making;
    this.node = el("div", { class: "bh-banner" }, words.making, this.#bar, this.#count, stop);
  }

  /**
   * Resolves with what there is to tell: why there is no file, or remarks on the one that there is.
   * @param {string} name
   * @param {(signal: AbortSignal) => Promise<Response>} ask
   */
  async run(name, ask) {
    document.body.append(this.node);
    let remarked = "";
    try {
      for await (const { done, of, remarks = [], file, refusal } of linesOf(await ask(this.#stopping.signal))) {
        if (refusal) return refusal;
        if (file) {
          await handOver(name, await (await fetch(`data:;base64,${file}`)).blob());
          return remarked;
        }
        remarked = remarks.join(" ");
        Object.assign(this.#bar, { max: of, value: done });
        this.#count.textContent = `${done}/${of}`;
      }
      return this.words.notSent;
    } catch (error) {
      if (!this.#stopping.signal.aborted) throw error;
    } finally {
      this.node.remove();
    }
  }
}

/**
 * @param {Response} response
 * @returns {AsyncGenerator<Line>}
 */
async function* linesOf(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let begun = "";
  for (let read = await reader?.read(); read && !read.done; read = await reader?.read()) {
    const [first, ...others] = read.value.split("\n");
    begun += first;
    for (const next of others) {
      yield JSON.parse(begun);
      begun = next;
    }
  }
}

/**
 * @param {string} name
 * @param {Blob} content
 */
async function handOver(name, content) {
  if (!name.endsWith(".html")) return save(content, name);
  const links = STYLES.map((sheet) => `<link rel="stylesheet" href="${new URL(sheet, import.meta.url)}">`);
  const src = URL.createObjectURL(new Blob([content, ...links], { type: "text/html" }));
  const frame = el("iframe", { src, class: "bh-printout", "aria-hidden": "true", tabindex: -1 });
  document.querySelector(".bh-printout")?.remove();
  await new Promise((onload) => document.body.append(Object.assign(frame, { onload })));
  URL.revokeObjectURL(src);
  const page = frame.contentWindow;
  if (!page) return;
  page.document.title = name.replace(".html", "");
  await page.document.fonts.load('1em "By Hand Math"').catch(() => {}); // another font will do
  page.print();
}
