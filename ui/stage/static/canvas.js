// Surfaces and the data's points go on a canvas under the plot, where a frame costs a fraction of what SVG does.
import { isOpen, shapeOf } from "./marks.js";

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

export function paint(canvas, axes, { image, clouds }, theme, width, height) {
  const density = window.devicePixelRatio || 1;
  Object.assign(canvas, { width: width * density, height: height * density });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  if (!axes) return;
  const pen = canvas.getContext("2d");
  pen.scale(density, density);
  pen.rect(axes.x.start, axes.y.start, axes.x.length, axes.y.length);
  pen.clip();
  if (bitmaps.has(image)) {
    const [[left, right], [bottom, top]] = [image.x.map(axes.x.pixel), image.y.map(axes.y.pixel)];
    pen.save();
    pen.imageSmoothingEnabled = image.smooth;
    pen.transform(right - left, 0, 0, bottom - top, left, top);
    pen.drawImage(bitmaps.get(image), 0, 0, 1, 1);
    pen.restore();
  }
  for (const cloud of clouds) paintCloud(pen, axes, cloud, theme, density);
}

function paintCloud(pen, axes, { x, y, marker }, theme, density) {
  const [shape, open] = [new Path2D(shapeOf(marker.symbol)), isOpen(marker.symbol)];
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
    if (open || x.length <= 300) pen.stroke(shape);
  }
}
