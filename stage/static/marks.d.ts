export function markerIcon(marker: { symbol: string; color: string }): SVGSVGElement;
export function legendOf(traces: object[]): HTMLElement[];
