// Surfaces, points, lines, bars and labels go on a canvas under the plot, where a frame costs a fraction of what SVG does.
import { barLabels, paintLabels, textLabels } from "./labels.js";
import { hasShape, isOpen, shapeOf } from "./marks.js";

/** Converts between data and pixels. This is the only reader of Plotly's private `_fullLayout`. */
export function axesOf(graph) {
  const layout = graph._fullLayout;
  if (!layout?.xaxis?._length) return null;
  const scale = (axis, flipped) => {
    const [low, high] = flipped ? [axis.range[1], axis.range[0]] : axis.range;
    const [start, length, log] = [axis._offset, axis._length, axis.type === "log"];
    return {
      start,
      length,
      pixel: (value) => start + (((log ? Math.log10(value) : value) - low) / (high - low)) * length,
      holds: (pixel) => pixel >= start - 1 && pixel <= start + length + 1,
      /** Rounded to about a pixel, so that a dropped point has a value that can be read and typed. */
      value(pixel) {
        const along = low + (Math.min(Math.max(pixel - start, 0), length) / length) * (high - low);
        if (log) return Number((10 ** along).toPrecision(3));
        const place = Math.floor(Math.log10(Math.abs(high - low) / length));
        return Number(`${Math.round(along / 10 ** place)}e${place}`);
      },
    };
  };
  return { x: scale(layout.xaxis, false), y: scale(layout.yaxis, true) };
}

const bitmaps = new WeakMap();

export async function decode(image) {
  if (!image || bitmaps.has(image)) return;
  const bitmap = Object.assign(new Image(), { src: image.source });
  await bitmap.decode();
  bitmaps.set(image, bitmap);
}

/** Returns the labels, as they were placed in `room`. */
export function paint(canvas, axes, { image, clouds, traces, painted }, theme, [width, height], room) {
  const density = Number(canvas.closest("[data-density]")?.dataset.density) || window.devicePixelRatio || 1;
  const [across, down] = [width, height].map((length) => Math.round(length * density));
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const pen = canvas.getContext("2d");
  pen.setTransform(density, 0, 0, density, 0, 0);
  pen.clearRect(0, 0, width + 1, height + 1);
  if (!axes) return [];
  const inside = new Path2D();
  inside.rect(axes.x.start, axes.y.start, axes.x.length, axes.y.length);
  if (bitmaps.has(image)) {
    const [[left, right], [bottom, top]] = [image.x.map(axes.x.pixel), image.y.map(axes.y.pixel)];
    pen.save();
    pen.clip(inside);
    pen.imageSmoothingEnabled = image.smooth;
    pen.transform(right - left, 0, 0, bottom - top, left, top);
    pen.drawImage(bitmaps.get(image), 0, 0, 1, 1);
    pen.restore();
  }
  const labels = [];
  for (const trace of [...clouds, ...traces.slice(0, painted)]) {
    if (trace.mode === "text") {
      labels.push(...textLabels(axes, trace, theme));
      continue;
    }
    pen.save();
    pen.clip(inside);
    ({ lines: paintLines, markers: paintCloud, bar: paintBars })[trace.mode ?? trace.type](pen, axes, trace, theme, { density, labels });
    pen.restore();
  }
  return paintLabels(pen, labels, room);
}

/** How many of a panel's traces the canvas takes: the plain ones below any other, where the axes need no data. */
export function paintedCount({ layout, traces }) {
  if (!layout.xaxis?.range || !layout.yaxis?.range) return 0;
  const isText = ({ mode }) => mode === "text";
  const isBars = ({ type, textposition, marker }) => type === "bar" && textposition !== "inside" && !marker.line;
  const isLine = ({ mode }) => mode === "lines";
  const isMarks = ({ mode, marker }) => mode === "markers" && marker.line && hasShape(marker.symbol);
  const other = traces.findIndex((trace) => ![isLine, isMarks, isText, isBars].some((is) => is(trace)));
  return other < 0 ? traces.length : other;
}

const DASHES = { dot: [1, 1], dash: [3, 3], dashdot: [3, 1, 1, 1] };
const FAR = 1e6; // a canvas drops a line whose end is too far outside it

const near = (pixel) => Math.min(Math.max(pixel, -FAR), FAR);

function paintBars(pen, axes, { x, y, base, width, marker, orientation, text }, theme, { labels }) {
  const of = (value, i) => (Array.isArray(value) ? value[i] : value);
  const [places, lengths] = orientation === "h" ? [y, x] : [x, y];
  places.forEach((place, i) => {
    const spans = [[place - of(width, i) / 2, place + of(width, i) / 2], [of(base, i), of(base, i) + lengths[i]]];
    const [across, up] = orientation === "h" ? spans.reverse() : spans;
    const [[left, right], [bottom, top]] = [across.map(axes.x.pixel).map(near), up.map(axes.y.pixel).map(near)];
    pen.fillStyle = theme.color(of(marker.color, i));
    pen.fillRect(left, top, right - left, bottom - top);
    if (text?.[i] && lengths[i] !== null) labels.push(...barLabels(pen, axes, text[i], { left, right, bottom, top }, orientation === "h", theme));
  });
}

function paintLines(pen, axes, { x, y, line, fillcolor, opacity = 1 }, theme) {
  const path = new Path2D();
  let joined = false;
  for (let i = 0; i < x.length; i++) {
    const at = [axes.x.pixel(x[i] ?? NaN), axes.y.pixel(y[i] ?? NaN)];
    const known = !at.some(Number.isNaN);
    if (known) path[joined ? "lineTo" : "moveTo"](...at.map(near));
    joined = known;
  }
  const lineWidth = line.width * theme.zoom;
  Object.assign(pen, { globalAlpha: opacity, lineWidth, lineJoin: "round", strokeStyle: theme.color(line.color) });
  pen.setLineDash((DASHES[line.dash] ?? []).map((part) => part * Math.max(lineWidth, 3)));
  pen.fillStyle = theme.color(fillcolor);
  if (fillcolor) pen.fill(path);
  if (lineWidth) pen.stroke(path);
}

const MOST_OUTLINED = 300;

export const isOutlined = ({ x, marker }) => isOpen(marker.symbol) || x.length <= MOST_OUTLINED;

function paintCloud(pen, axes, { x, y, marker }, theme, { density }) {
  const [shape, open] = [new Path2D(shapeOf(marker.symbol)), isOpen(marker.symbol)];
  const outlined = isOutlined({ x, marker });
  const each = (value, convert) => (Array.isArray(value) ? (i) => value[i] : ((one) => () => one)(convert?.(value) ?? value));
  const [colorAt, sizeAt, opacityAt] = [each(marker.color, theme.color), each(marker.size), each(marker.opacity)];
  pen.strokeStyle = theme.color("var(--paper)");
  for (let i = 0; i < x.length; i++) {
    const radius = (sizeAt(i) * theme.zoom) / 2;
    if (x[i] === null || y[i] === null || !radius) continue;
    pen.setTransform(radius * density, 0, 0, radius * density, axes.x.pixel(x[i]) * density, axes.y.pixel(y[i]) * density);
    pen.globalAlpha = opacityAt(i);
    pen.lineWidth = marker.line.width / radius;
    pen[open ? "strokeStyle" : "fillStyle"] = Array.isArray(marker.color) ? theme.color(colorAt(i)) : colorAt(i);
    if (!open) pen.fill(shape);
    if (outlined) pen.stroke(shape);
  }
}
