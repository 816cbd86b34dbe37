import type { Theme } from "./types.js";

export function themeOf(root: HTMLElement, zoom: number): Theme;
