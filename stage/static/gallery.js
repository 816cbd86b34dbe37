// A solution's pictures. Those in view are drawn at once, and the rest in spare time, so that all are there to print.
/** @import { Panel } from "./types.js" */
/** @import { Context } from "./form.js" */
import { decode, paintedCount } from "./canvas.js";
import { PlotView } from "./plot.js";
import { themeOf } from "./theme.js";

const PAUSE = 400; // ms between two pictures that nobody is looking at

/**
 * The size that a drawing such as a tree was laid out for.
 * @param {Panel} panel
 */
const sizeOf = (panel) => /** @type {{ meta?: { fits?: number[] } }} */ (panel.layout).meta?.fits;

/**
 * Such a drawing keeps that size, and is shrunk whole.
 * @param {PlotView} view
 */
function shrink({ node, body, panel }) {
  const [width, height] = sizeOf(panel) ?? [];
  if (!width) return;
  const scale = Math.min(1, node.clientWidth / width);
  const margin = `0 ${(scale - 1) * width}px ${(scale - 1) * height}px 0`;
  Object.assign(body.style, { width: `${width}px`, height: `${height}px`, scale, margin });
}

export class Gallery {
  /** @type {Map<Element, { view: PlotView, chapter: number, drawing?: Promise<void> }>} */
  #hung = new Map();
  #spare = 0;
  #watch = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) if (isIntersecting) this.#draw(target);
    this.#drawNextLater();
  });

  /**
   * @param {HTMLElement} root takes the theme
   * @param {Context} context
   */
  constructor(root, context) {
    this.root = root;
    this.context = context;
  }

  /**
   * @param {Panel} panel
   * @param {number} chapter
   */
  hang(panel, chapter) {
    const view = new PlotView({ words: this.context.words, scene: {} });
    view.set({ ...panel, painted: paintedCount(panel), editable: undefined }, "");
    view.node.classList.toggle("bh-laid-out", Boolean(sizeOf(panel)));
    decode(panel.image); // the browser's own Print does not wait for this
    this.#hung.set(view.node, { view, chapter });
    this.#watch.observe(view.node);
    return view.node;
  }

  /** @param {number} [chapter] */
  views(chapter) {
    const hung = [...this.#hung.values()];
    return hung.filter((one) => chapter === undefined || one.chapter === chapter).map(({ view }) => view);
  }

  /** One that is drawn already, at this size and in this theme, costs nothing. */
  drawAll() {
    return Promise.all([...this.#hung.keys()].map((node) => this.#draw(node)));
  }

  clear() {
    clearTimeout(this.#spare);
    this.#watch.disconnect();
    for (const { view, drawing } of this.#hung.values()) drawing?.then(() => view.remove());
    this.#hung.clear();
  }

  /** @param {Element} node */
  #draw(node) {
    const hung = this.#hung.get(node);
    if (!hung) return;
    shrink(hung.view);
    const draw = async () => {
      if (!node.isConnected) return;
      hung.view.measure();
      await hung.view.draw(themeOf(this.root, 1));
      node.setAttribute("data-drawn", "");
    };
    hung.drawing = (hung.drawing ?? this.context.host.plotly()).then(draw);
    return hung.drawing;
  }

  #drawNextLater() {
    clearTimeout(this.#spare);
    const next = [...this.#hung].find(([, { drawing }]) => !drawing);
    if (next) this.#spare = setTimeout(() => this.#draw(next[0])?.then(() => this.#drawNextLater()), PAUSE);
  }
}
