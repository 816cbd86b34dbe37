// Lighting the rows, nodes and bars that a number stands for.
/** @import { Light, PanelView } from "./types.js" */
import { axesOf } from "./canvas.js";

const SVG = "http://www.w3.org/2000/svg";
const FEW = 40;
const PAD = 3; // px around a box

/**
 * @param {PanelView} view
 * @param {Light} [light] nothing puts the lights out
 */
export function light({ node, graph }, { boxes = [], rows = [] } = {}) {
  node.querySelector(".bh-lights")?.remove();
  const body = node.querySelectorAll("tbody tr");
  body.forEach((row, i) => {
    row.classList.toggle("bh-pointed", rows.includes(i));
  });
  const axes = graph && boxes.length ? axesOf(graph) : null;
  if (!axes) return;
  const radius = boxes.length > FEW ? 6 : 14;
  const outlines = boxes.map(([x0, x1, y0, y1]) => {
    const [left, right] = [x0, x1].map(axes.x.pixel).sort((a, b) => a - b);
    const [top, bottom] = [y0, y1].map(axes.y.pixel).sort((a, b) => a - b);
    if (left < right || top < bottom)
      return `M${left - PAD},${top - PAD}H${right + PAD}V${bottom + PAD}H${left - PAD}Z`;
    if (!axes.x.holds(left) || !axes.y.holds(top)) return "";
    return `M${left - radius},${top}a${radius},${radius} 0 1 1 0,0.01Z`;
  });
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("class", "bh-lights");
  picture.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", outlines.join(""));
  graph?.after(picture);
}
