import type { Frame, PanelView, Theme } from "./types.js";
import type { WorkedView } from "./worked.js";

export class Board {
  constructor(stage: object);
  node: HTMLElement;
  views: PanelView[];
  worked: WorkedView;
  draw(frame: Frame, theme: Theme, afresh: boolean): Promise<void>;
  clear(): void;
}
