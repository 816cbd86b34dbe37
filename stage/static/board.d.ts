import type { Frame, Panel, Theme } from "./types.js";

export class Board {
  constructor(stage: object);
  node: HTMLElement;
  views: { node: HTMLElement; panel: Panel }[];
  worked: { fit(afresh: boolean): void };
  draw(frame: Frame, theme: Theme, afresh: boolean): Promise<void>;
  clear(): void;
}
