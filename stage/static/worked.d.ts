import type { Line } from "./types.js";

export function workedLine(line: Line): HTMLElement;
