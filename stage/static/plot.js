// One figure panel. Plotly is called only when its share of the picture has changed.
import { axesOf, decode, paint } from "./canvas.js";
import { el } from "./dom.js";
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
    const axes = panel.layout.scene ?? panel.layout;
    const names = [axes.zaxis, axes.yaxis, axes.xaxis].map((axis) => axis?.title?.text).filter(Boolean);
    const summary = [panel.title, names.join(` ${this.stage.words.against} `), legend.map((item) => item.title).join(", "), caption];
    this.body.setAttribute("aria-label", summary.filter(Boolean).join(". "));
  }

  measure() {
    this.size = [Math.max(this.body.clientWidth, 40), Math.max(this.body.clientHeight, 40)];
  }

  async draw(theme) {
    const { panel, size } = this;
    // A drawing that was laid out for a size, such as a tree, has no room for larger type.
    const fits = panel.layout.meta?.fits;
    if (fits) theme = { ...theme, zoom: Math.max(0.85, Math.min(theme.zoom, size[0] / fits[0], size[1] / fits[1])) };
    this.theme = theme;
    const decoded = decode(panel.image);
    const plotted = [panel.plotlyKey, theme.key, size].join();
    if (plotted !== this.plotted) {
      const axes = panel.layout.scene ?? panel.layout;
      const layout = fullLayout(panel.layout, theme, ...size);
      layout.uirevision = JSON.stringify([this.stage.scene.view, axes.xaxis?.title, axes.yaxis?.title]);
      // A chart of named bars has nothing to zoom into, and draws sooner without the means to.
      const staticPlot = !panel.layout.scene && !panel.editable && panel.traces.some((trace) => trace.type === "bar");
      const config = { ...CONFIG, staticPlot, modeBarButtons: TOOLS[panel.layout.scene ? "solid" : "flat"] };
      this.busy = true;
      await Plotly.react(this.graph, themed(panel.traces.slice(panel.painted), theme), layout, config);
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
    paint(this.canvas, axes, this.panel, this.theme, ...this.size);
    const grips = this.panel.handles.filter((handle) => axes && handle.control).flatMap((handle) => {
      const [x, y] = [axes.x.pixel(handle.x), axes.y.pixel(handle.y)];
      if (!axes.x.holds(x) || !axes.y.holds(y)) return [];
      const grip = el("div", { class: "bh-handle", "data-handle": handle.control }, handle.label && el("span", {}, handle.label));
      Object.assign(grip.style, { left: `${x}px`, top: `${y}px`, color: handle.color });
      return grip;
    });
    this.grips.replaceChildren(...grips);
  }

  remove() {
    Plotly.purge(this.graph);
    this.node.remove();
  }
}
