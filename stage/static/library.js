// Plotly, which the host loads. A notebook takes its global name back once this has been called.

/** @type {unknown} */
let loaded;

export const plotly = () => (loaded ??= Reflect.get(globalThis, "Plotly"));
