export function pngOf(stage: object): Promise<Blob>;
export function svgOf(stage: object): Promise<Blob>;
