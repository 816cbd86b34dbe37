// One figure panel. Plotly is called only when its share of the picture has changed.
/** @import { Panel, Theme, Words } from "./types.js" */
/** @import { Layout } from "./fitting.js" */
/** @import { Label } from "./labels.js" */
/** @import { Camera } from "./space.js" */
import { axesOf, decode, paint } from "./canvas.js";
import { el } from "./dom.js";
import { fitted, needsOf, withAxesFitted } from "./fitting.js";
import { placeElements, Room } from "./labels.js";
import { plotly } from "./library.js";
import { legendOf } from "./marks.js";
import { listen } from "./pointer.js";
import { boxOf, firstCamera, projected, turned } from "./space.js";
import { fullLayout, themed } from "./theme.js";

/**
 * @typedef {Panel & { title: string, layout: Layout, clouds: object[], traces: { type?: string }[], painted: number }} Figure
 * @typedef {HTMLElement & { on(type: string, listener: () => void): void }} Graph
 * @typedef {{ react(...figure: object[]): Promise<unknown>, purge(graph: Graph): void }} Plotly
 */

const CONFIG = {
  displaylogo: false,
  showSendToCloud: false,
  showTips: false,
  doubleClick: false,
  typesetMath: false,
  modeBarButtons: [["zoom2d", "pan2d", "resetScale2d"]],
};

const BESIDE_A_DRAG = 250; // ms between two calls to Plotly for another panel, since each takes a frame or two

export class PlotView {
  kind = "plot";
  head = el("figcaption");
  canvas = el("canvas");
  graph = /** @type {Graph} */ (/** @type {HTMLElement} */ (el("div", { class: "bh-graph" })));
  grips = el("div", { class: "bh-grips" });
  body = el("div", { class: "bh-body", role: "img" }, this.canvas, this.graph, this.grips);
  node = el("figure", { class: "bh-panel" }, this.head, this.body);
  /** As it is drawn, so a 3-D one is projected. */
  panel = /** @type {Figure} */ ({});
  theme = /** @type {Theme} */ ({});
  size = [0, 0];
  /** @type {Label[]} */
  labels = [];
  /** Whether a point or a handle is being dragged. The axes hold still meanwhile. */
  grabbed = false;
  #given = this.panel;
  /** @type {{ picture: string, at: Camera } | null} where the visitor has turned it to */
  #camera = null;
  #room = [0, 0];
  #plotted = "";
  #painted = "";
  #overflow = "";
  #isPlotting = false;
  #plottedAt = 0;
  #catchingUp = 0;

  /** @param {{ words: Words, scene: { view?: string } | null, isDragging?: boolean, refresh?(): void }} stage */
  constructor(stage) {
    this.stage = stage;
    listen(/** @type {import("./pointer.js").View} */ (/** @type {unknown} */ (this)));
  }

  get isSolid() {
    return Boolean(boxOf(this.#given));
  }

  /**
   * Writes to the page only. Measuring waits for `draw`, so that all panels share one layout pass.
   * @param {Panel} given
   * @param {string} caption
   */
  set(given, caption) {
    const panel = /** @type {Figure} */ (given);
    const { xaxis, yaxis } = this.panel.layout ?? {};
    this.#given = panel;
    this.panel = this.grabbed ? { ...panel, layout: { ...panel.layout, xaxis, yaxis } } : this.#flat();
    const legend = legendOf([...panel.clouds, ...panel.traces]);
    const head = el("figcaption", {}, panel.title && el("b", {}, panel.title), legend);
    if (!head.isEqualNode(this.head)) this.head.replaceChildren(...head.childNodes);
    this.body.style.setProperty("--needs", `${needsOf(panel.layout)[1]}px`);
    this.body.classList.toggle("bh-solid", this.isSolid);
    const axes = { zaxis: undefined, ...(boxOf(panel) ?? panel.layout) };
    const names = [axes.zaxis, axes.yaxis, axes.xaxis].map((axis) => axis?.title?.text).filter(Boolean);
    const keys = legend.map((item) => item.title).join(", ");
    const summary = [panel.title, names.join(` ${this.stage.words.against} `), keys, caption];
    this.body.setAttribute("aria-label", summary.filter(Boolean).join(". "));
  }

  /**
   * By so many px of a drag, or with none, back to the start.
   * @param {number[]} [by]
   */
  turn(by) {
    const box = boxOf(this.#given);
    if (!box) return;
    const from = this.#turnedTo ?? firstCamera(box);
    this.#camera = by ? { picture: this.#picture, at: turned(from, by[0], by[1]) } : null;
    this.panel = this.#flat();
    this.#underlay();
  }

  /** While this stays the same, so do the zoom and the camera. */
  get #picture() {
    const { xaxis, yaxis } = boxOf(this.#given) ?? this.#given.layout;
    return JSON.stringify([this.stage.scene?.view, xaxis?.title, yaxis?.title]);
  }

  get #turnedTo() {
    return this.#camera?.picture === this.#picture ? this.#camera.at : null;
  }

  #flat() {
    const box = boxOf(this.#given);
    return box ? /** @type {Figure} */ (projected(this.#given, box, this.#turnedTo ?? firstCamera(box))) : this.#given;
  }

  measure() {
    this.#room = [Math.max(this.body.offsetWidth, 40), Math.max(this.body.offsetHeight, 40)];
  }

  /** @param {Theme} wanted */
  async draw(wanted) {
    const { panel } = this;
    const { zoom, size } = fitted(panel.layout, this.#room, wanted.zoom);
    Object.assign(this, { theme: { ...wanted, zoom }, size });
    this.#scroll();
    const decoded = decode(panel.image);
    const plotted = [panel.plotlyKey, JSON.stringify(panel.layout), wanted.key, size].join();
    clearTimeout(this.#catchingUp);
    if (plotted !== this.#plotted) {
      const wait = this.stage.isDragging && !this.grabbed ? this.#plottedAt + BESIDE_A_DRAG - performance.now() : 0;
      if (wait > 0) {
        this.#catchingUp = setTimeout(() => this.stage.refresh?.(), wait);
        return;
      }
      await this.#plot();
      this.#plotted = plotted;
      this.#plottedAt = performance.now();
    }
    await decoded;
    if ([panel.key, this.#plotted].join() !== this.#painted) this.#underlay();
  }

  async #plot() {
    const { panel, theme, size } = this;
    const usualSize = size.map((length) => length / theme.zoom);
    const layout = fullLayout(withAxesFitted(panel.layout, usualSize), theme, size[0], size[1]);
    // A chart of named bars has nothing to zoom into, and draws sooner without the means to.
    const staticPlot = this.isSolid || (!panel.editable && panel.traces.some((trace) => trace.type === "bar"));
    const traces = themed(panel.traces.slice(panel.painted), theme);
    const library = /** @type {Plotly} */ (plotly());
    this.#isPlotting = true;
    await library.react(this.graph, traces, { ...layout, uirevision: this.#picture }, { ...CONFIG, staticPlot });
    this.#isPlotting = false;
    if (this.#plotted) return;
    for (const type of ["plotly_relayout", "plotly_relayouting"]) {
      this.graph.on(type, () => this.#isPlotting || this.#underlay());
    }
  }

  #underlay() {
    const axes = axesOf(this.graph);
    const grips = (this.panel.handles ?? []).flatMap(({ control, label, color, ...at }) => {
      if (!axes || !control) return [];
      const [x, y] = [axes.x.pixel(at.x), axes.y.pixel(at.y)];
      if (!axes.x.holds(x) || !axes.y.holds(y)) return [];
      const grip = el("div", { class: "bh-handle", "data-handle": control }, label && el("span", {}, label));
      Object.assign(grip.style, { left: `${x}px`, top: `${y}px`, color });
      return grip;
    });
    this.grips.replaceChildren(...grips);
    const room = this.#roomForLabels(axes);
    /** @type {NodeListOf<HTMLElement | SVGElement>} */
    const elements = this.body.querySelectorAll(".annotation-text-g, .bh-handle span");
    this.labels = paint(this.canvas, axes, this.panel, this.theme, this.size, room);
    if (axes && elements.length) placeElements(elements, this.graph.getBoundingClientRect(), room);
    this.#painted = [this.panel.key, this.#plotted].join();
  }

  /**
   * Labels keep off the axes' numbers.
   * @param {ReturnType<typeof axesOf>} axes
   */
  #roomForLabels(axes) {
    const { xaxis, yaxis } = this.panel.layout;
    const left = axes && yaxis?.visible !== false ? axes.x.start : 0;
    const bottom = axes && xaxis?.visible !== false ? axes.y.start + axes.y.length + 2 : this.size[1];
    return new Room({ left, right: this.size[0], top: 0, bottom });
  }

  /** A drawing that is larger than its panel opens on its middle, where a tree has its root. */
  #scroll() {
    const overflow = this.size.map((length, i) => (length > this.#room[i] ? "auto" : "hidden")).join(" ");
    if (overflow === this.#overflow) return;
    this.#overflow = this.body.style.overflow = overflow;
    Object.assign(this.canvas.style, { width: `${this.size[0]}px` });
    if (overflow.includes("auto")) this.body.scrollLeft = (this.size[0] - this.#room[0]) / 2;
  }

  remove() {
    /** @type {Plotly} */ (plotly()).purge(this.graph);
    this.node.remove();
  }
}
