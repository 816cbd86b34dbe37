import type { Label, Room } from "./labels.js";
import type { Theme } from "./types.js";

export interface Scale {
  start: number;
  length: number;
  pixel(value: number): number;
  value(pixel: number): number;
  holds(pixel: number): boolean;
}

export function axesOf(graph: HTMLElement): { x: Scale; y: Scale } | null;
export function isOutlined(trace: object): boolean;
export function paintedCount(panel: object): number;
export function paint(
  canvas: HTMLElement,
  axes: ReturnType<typeof axesOf>,
  panel: object,
  theme: Theme,
  size: number[],
  room: Room,
): Label[];
export function decode(image: unknown): Promise<void>;
