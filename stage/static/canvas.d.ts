export interface Scale {
  pixel(value: number): number;
  value(pixel: number): number;
  holds(pixel: number): boolean;
}

export function axesOf(graph: HTMLElement): { x: Scale; y: Scale } | null;
export function paintedCount(panel: object): number;
