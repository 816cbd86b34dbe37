// The panels and worked numbers of one frame, in the scene's layout.
import { el } from "./dom.js";
import { arrange, relieve } from "./layouts.js";
import { ListingView } from "./listing.js";
import { PlotView } from "./plot.js";
import { ProofView } from "./proof.js";
import { SheetView } from "./sheet.js";
import { WorkedView } from "./worked.js";

const VIEWS = { code: ListingView, plot: PlotView, proof: ProofView, sheet: SheetView };

export class Board {
  views = [];
  worked = new WorkedView();
  node = el("div", { class: "bh-board" }, this.worked.node);

  constructor(stage) {
    this.stage = stage;
  }

  async draw(frame, theme, afresh) {
    arrange(this.node, frame);
    for (const view of this.views.splice(frame.panels.length)) view.remove();
    frame.panels.forEach((panel, i) => {
      if (this.views[i]?.kind !== panel.kind) {
        this.views[i]?.remove();
        this.views[i] = new VIEWS[panel.kind](this.stage);
        this.views[i].node.style.gridArea = "abcdefghijklmnopqrstuv"[i];
        this.node.insertBefore(this.views[i].node, (this.views[i + 1] ?? this.worked).node);
      }
      this.views[i].set(panel, frame.caption);
    });
    this.worked.set(frame.worked, frame.workedKey);
    this.worked.node.setAttribute("aria-label", this.stage.words.worked);
    const sharesHeight = frame.layout === "beside" ? frame.panels.slice(1) : frame.panels;
    this.worked.yields = theme.zoom > 1 && sharesHeight.some((panel) => panel.layout?.meta?.fits);
    this.worked.fit(afresh);
    relieve(this.node, frame, this.worked.node);
    for (const view of this.views) view.measure();
    await Promise.all(this.views.map((view) => view.draw(theme)));
  }

  clear() {
    for (const view of this.views.splice(0)) view.remove();
  }
}
