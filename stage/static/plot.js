// One figure panel. Plotly is called only when its share of the picture has changed.
import { axesOf, decode, paint } from "./canvas.js";
import { el } from "./dom.js";
import { fitted, needsOf, withAxesFitted } from "./fitting.js";
import { placeElements, Room } from "./labels.js";
import { plotly } from "./library.js";
import { legendOf } from "./marks.js";
import { listen } from "./pointer.js";
import { fullLayout, themed } from "./theme.js";

const CONFIG = { displaylogo: false, showSendToCloud: false, showTips: false, doubleClick: false, typesetMath: false };
const TOOLS = { flat: [["zoom2d", "pan2d", "resetScale2d"]], solid: [["resetCameraLastSave3d"]] };

export class PlotView {
  kind = "plot";

  constructor(stage) {
    this.stage = stage;
    this.head = el("figcaption");
    this.canvas = el("canvas");
    this.graph = el("div", { class: "bh-graph" });
    this.grips = el("div", { class: "bh-grips" });
    this.body = el("div", { class: "bh-body", role: "img" }, this.canvas, this.graph, this.grips);
    this.node = el("figure", { class: "bh-panel" }, this.head, this.body);
    listen(this);
  }

  /** Writes to the page only. Measuring waits for `draw`, so that all panels share one layout pass. */
  set(panel, caption) {
    this.panel = panel;
    const legend = legendOf([...panel.clouds, ...panel.traces]);
    const head = el("figcaption", {}, panel.title && el("b", {}, panel.title), legend);
    if (!head.isEqualNode(this.head)) this.head.replaceChildren(...head.childNodes);
    this.body.style.setProperty("--needs", `${needsOf(panel.layout)[1]}px`);
    const axes = panel.layout.scene ?? panel.layout;
    const names = [axes.zaxis, axes.yaxis, axes.xaxis].map((axis) => axis?.title?.text).filter(Boolean);
    const summary = [panel.title, names.join(` ${this.stage.words.against} `), legend.map((item) => item.title).join(", "), caption];
    this.body.setAttribute("aria-label", summary.filter(Boolean).join(". "));
  }

  measure() {
    this.room = [Math.max(this.body.offsetWidth, 40), Math.max(this.body.offsetHeight, 40)];
  }

  async draw(theme) {
    const { panel, room } = this;
    const { zoom, size } = fitted(panel.layout, room, theme.zoom);
    theme = { ...theme, zoom };
    Object.assign(this, { theme, size });
    this.#scroll();
    const decoded = decode(panel.image);
    const plotted = [panel.plotlyKey, theme.key, size].join();
    if (plotted !== this.plotted) {
      const axes = panel.layout.scene ?? panel.layout;
      const layout = fullLayout(withAxesFitted(panel.layout, size.map((length) => length / zoom)), theme, ...size);
      layout.uirevision = JSON.stringify([this.stage.scene.view, axes.xaxis?.title, axes.yaxis?.title]);
      // A chart of named bars has nothing to zoom into, and draws sooner without the means to.
      const staticPlot = !panel.layout.scene && !panel.editable && panel.traces.some((trace) => trace.type === "bar");
      const config = { ...CONFIG, staticPlot, modeBarButtons: TOOLS[panel.layout.scene ? "solid" : "flat"] };
      this.busy = true;
      await plotly().react(this.graph, themed(panel.traces.slice(panel.painted), theme), layout, config);
      this.busy = false;
      if (!this.plotted) for (const type of ["plotly_relayout", "plotly_relayouting"]) this.graph.on(type, () => this.busy || this.underlay());
      this.plotted = plotted;
    }
    await decoded;
    const painted = [panel.key, theme.key, size].join();
    if (painted !== this.painted) this.underlay();
    this.painted = painted;
  }

  underlay() {
    const axes = this.panel.layout.scene ? null : axesOf(this.graph);
    const grips = this.panel.handles.filter((handle) => axes && handle.control).flatMap((handle) => {
      const [x, y] = [axes.x.pixel(handle.x), axes.y.pixel(handle.y)];
      if (!axes.x.holds(x) || !axes.y.holds(y)) return [];
      const grip = el("div", { class: "bh-handle", "data-handle": handle.control }, handle.label && el("span", {}, handle.label));
      Object.assign(grip.style, { left: `${x}px`, top: `${y}px`, color: handle.color });
      return grip;
    });
    this.grips.replaceChildren(...grips);
    const room = this.#roomForLabels(axes);
    const elements = this.body.querySelectorAll(".annotation-text-g, .bh-handle span");
    this.labels = paint(this.canvas, axes, this.panel, this.theme, this.size, room);
    if (axes && elements.length) placeElements(elements, this.graph.getBoundingClientRect(), room);
  }

  /** Labels keep off the axes' numbers. */
  #roomForLabels(axes) {
    const { xaxis, yaxis } = this.panel.layout;
    const left = axes && yaxis.visible !== false ? axes.x.start : 0;
    const bottom = axes && xaxis.visible !== false ? axes.y.start + axes.y.length + 2 : this.size[1];
    return new Room({ left, right: this.size[0], top: 0, bottom });
  }

  /** A drawing that is larger than its panel opens on its middle, where a tree has its root. */
  #scroll() {
    const overflow = this.size.map((length, i) => (length > this.room[i] ? "auto" : "hidden")).join(" ");
    if (overflow === this.overflow) return;
    this.overflow = this.body.style.overflow = overflow;
    Object.assign(this.canvas.style, { width: `${this.size[0]}px` });
    if (overflow.includes("auto")) this.body.scrollLeft = (this.size[0] - this.room[0]) / 2;
  }

  remove() {
    plotly().purge(this.graph);
    this.node.remove();
  }
}
