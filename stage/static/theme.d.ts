import type { Theme } from "./types.js";

export function themeOf(root: HTMLElement, zoom: number): Theme;
export const FONT: string;
export function themed(figure: object, theme: Theme): object;
export function fullLayout(fitted: object, theme: Theme, width: number, height: number): object;
