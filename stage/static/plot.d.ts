import type { Panel, Theme, Words } from "./types.js";

export class PlotView {
  constructor(stage: { words: Words; scene: object });
  node: HTMLElement;
  body: HTMLElement;
  graph: HTMLElement;
  panel: Panel;
  set(panel: Panel, caption: string): void;
  measure(): void;
  draw(theme: Theme): Promise<void>;
  remove(): void;
}
