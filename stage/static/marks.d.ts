export function markerIcon(marker: { symbol: string; color: string }): SVGSVGElement;
