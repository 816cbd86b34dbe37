// The panels on show as one SVG, or as a PNG made from it.
import { themed } from "./theme.js";

const SVG = "http://www.w3.org/2000/svg";

function node(tag, attributes, ...children) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Plotly draws the canvas's share too, so that points stay vectors. */
async function plotSvg({ panel, graph, theme, size: [width, height] }) {
  const { image } = panel;
  const layout = structuredClone(graph.layout);
  if (image) {
    const [[left, right], [bottom, top]] = [image.x, image.y];
    const along = (axis, value) => (layout[axis].type === "log" ? Math.log10(value) : value);
    const [x, y] = [along("xaxis", left), along("yaxis", top)];
    const box = { x, y, sizex: along("xaxis", right) - x, sizey: y - along("yaxis", bottom) };
    layout.images = [{ source: image.source, xref: "x", yref: "y", sizing: "stretch", layer: "below", ...box }];
  }
  const figure = { data: themed([...panel.clouds, ...panel.traces], theme), layout };
  const text = await Plotly.toImage(figure, { format: "svg", width, height, imageDataOnly: true });
  return new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
}

export async function svgOf(stage) {
  const whole = stage.pin.node.getBoundingClientRect();
  const place = (box) => ({ x: box.left - whole.left, y: box.top - whole.top, width: box.width, height: box.height });
  const views = [...stage.pin.board.views, ...stage.board.views];
  const height = Math.max(...views.map((view) => view.node.getBoundingClientRect().bottom)) - whole.top;
  const svg = node("svg", { width: whole.width, height, "font-family": "sans-serif" });
  svg.append(node("rect", { width: "100%", height: "100%", fill: stage.theme.color("var(--paper)") }));
  for (const view of views) {
    if (view.kind === "plot") {
      const { x, y } = place(view.body.getBoundingClientRect());
      svg.append(node("g", { transform: `translate(${x},${y})` }, await plotSvg(view)));
    }
    for (const icon of view.node.querySelectorAll("figcaption svg")) {
      const path = icon.firstChild.cloneNode();
      const { fill, stroke } = getComputedStyle(icon.firstChild);
      Object.assign(path.style, { fill, stroke });
      svg.append(node("svg", { ...place(icon.getBoundingClientRect()), viewBox: icon.getAttribute("viewBox") }, path));
    }
  }
  // Titles, legends and tables are HTML, so each piece of their text is copied to where it stands.
  for (const holder of stage.pin.node.querySelectorAll("figcaption > *, th, td, .bh-versus:not([hidden]) > b")) {
    if (!holder.lastChild) continue;
    const range = document.createRange();
    range.selectNode(holder.lastChild);
    const [box, style] = [range.getBoundingClientRect(), getComputedStyle(holder)];
    const limit = holder.closest(".bh-sheet")?.getBoundingClientRect() ?? whole;
    if (!box.width || box.bottom > limit.bottom + 1 || box.top < limit.top - 2) continue;
    const { x, y } = place(box);
    const look = { fill: style.color, "font-size": style.fontSize, "font-weight": style.fontWeight };
    const fit = range.getClientRects().length === 1 ? { textLength: box.width, lengthAdjust: "spacingAndGlyphs" } : {};
    svg.append(node("text", { x, y: y + parseFloat(style.fontSize), ...look, ...fit }, holder.textContent));
  }
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
}

export async function pngOf(stage) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(await svgOf(stage)) });
  await image.decode();
  const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}
