// Finds what cannot be read on a lab's page. It is run before the page, so that it hears what a canvas is told to write.
/** @typedef {{ text: string, size: number, corners: DOMPoint[] }} Label */

const TOUCH = 1.5; // px by which two labels may meet
const SMALLEST = 9; // px
const LOWEST = 110; // px for a picture
const LEADING = 0.14; // the share of a line's height above and below its letters

/** @type {WeakMap<object, { text: string, size: number, box: DOMRect, matrix: DOMMatrix }[]>} */
const written = new WeakMap();
const pen = CanvasRenderingContext2D.prototype;
const { fillText, clearRect } = pen;

pen.clearRect = function (...area) {
  written.set(this.canvas, []);
  clearRect.apply(this, area);
};

pen.fillText = function (text, x, y) {
  const ink = this.measureText(text);
  const [left, top] = [ink.actualBoundingBoxLeft, ink.actualBoundingBoxAscent];
  const box = new DOMRect(x - left, y - top, left + ink.actualBoundingBoxRight, top + ink.actualBoundingBoxDescent);
  const size = Number(/([\d.]+)px/.exec(this.font)?.[1]);
  written.get(this.canvas)?.push({ text, size, box, matrix: this.getTransform() });
  fillText.call(this, text, x, y);
};

/** @type {(text: string, size: number, box: DOMRect, matrix: DOMMatrix) => Label} */
function labelOf(text, size, box, matrix) {
  const { p1, p2, p3, p4 } = DOMQuad.fromRect(box);
  const corners = [p1, p2, p3, p4].map((corner) => corner.matrixTransform(matrix));
  return { text, size: size * Math.hypot(matrix.a, matrix.b), corners };
}

/** @type {(box: DOMRect, lines?: number) => DOMRect} */
function letters({ x, y, width, height }, lines = 1) {
  const leading = (LEADING * height) / lines;
  return new DOMRect(x, y + leading, width, height - 2 * leading);
}

/** @type {(node: Element) => number} */
const sizeOf = (node) => Number.parseFloat(getComputedStyle(node).fontSize);

/** @param {Element} body */
function labelsIn(body) {
  const canvas = /** @type {HTMLCanvasElement} */ (body.querySelector(":scope > canvas"));
  const { x, y, width } = canvas.getBoundingClientRect();
  const onPage = new DOMMatrix().translate(x, y).scale(width / canvas.width);
  const painted = (written.get(canvas) ?? []).map((one) =>
    labelOf(one.text, one.size, one.box, onPage.multiply(one.matrix)),
  );
  const drawn = [...body.querySelectorAll("text")]
    .filter((text) => text.checkVisibility({ opacityProperty: true }) && getComputedStyle(text).display !== "none")
    .map((text) => {
      const box = letters(text.getBBox(), text.querySelectorAll(".line").length || 1);
      return labelOf(text.textContent ?? "", sizeOf(text), box, DOMMatrix.fromMatrix(text.getScreenCTM() ?? {}));
    });
  const handles = [...body.querySelectorAll(".bh-handle span")].map((span) =>
    labelOf(span.textContent ?? "", sizeOf(span), letters(span.getBoundingClientRect()), new DOMMatrix()),
  );
  return [...painted, ...drawn, ...handles].filter(({ text, size }) => text.trim() && size > 0);
}

/**
 * Two rectangles, perhaps turned, overlap unless the direction of some side parts them.
 * @type {(one: Label, other: Label) => boolean}
 */
function overlap(one, other) {
  const sides = [one, other].flatMap(({ corners: [a, b, c] }) => [
    [b.x - a.x, b.y - a.y],
    [c.x - b.x, c.y - b.y],
  ]);
  return sides.every(([dx, dy]) => {
    const along = (/** @type {DOMPoint} */ { x, y }) => (x * dx + y * dy) / Math.hypot(dx, dy);
    const [mine, its] = [one, other].map(({ corners }) => corners.map(along));
    return Math.min(Math.max(...mine), Math.max(...its)) - Math.max(Math.min(...mine), Math.min(...its)) > TOUCH;
  });
}

/**
 * @param {Element} body
 * @param {boolean} isPhone
 */
function* pictureFaults(body, isPhone) {
  if (!isPhone && (isTooWide(body) || body.scrollHeight > body.clientHeight + TOUCH)) yield "it has to be scrolled";
  const room = (body.querySelector(":scope > canvas") ?? body).getBoundingClientRect();
  const labels = labelsIn(body);
  if (room.height < LOWEST) yield `it is only ${Math.round(room.height)} px high`;
  for (const title of body.querySelectorAll(".xtitle, .ytitle")) {
    if (title.textContent?.endsWith("…")) yield `“${title.textContent}” is cut short`;
  }
  const isOutside = (/** @type {DOMPoint} */ { x, y }) =>
    Math.max(room.left - x, x - room.right, room.top - y, y - room.bottom) > TOUCH;
  for (const [i, label] of labels.entries()) {
    if (label.corners.some(isOutside)) yield `“${label.text}” is clipped`;
    if (label.size < SMALLEST) yield `“${label.text}” is only ${label.size.toFixed(1)} px`;
    const under = labels.slice(0, i).find((other) => overlap(label, other));
    if (under) yield `“${label.text}” overlaps “${under.text}”`;
  }
}

/** @param {Element} sheet */
function* slicedRows(sheet) {
  const top = sheet.querySelector("th")?.getBoundingClientRect().bottom ?? 0;
  const bottom = sheet.getBoundingClientRect().top + sheet.clientHeight;
  for (const row of sheet.querySelectorAll("tbody tr:not(.bh-sliced)")) {
    const box = row.getBoundingClientRect();
    const isCut = [top, bottom].some((edge) => edge > box.top + 2 * TOUCH && edge < box.bottom - 2 * TOUCH);
    if (isCut) yield `the row “${row.firstChild?.textContent}” is sliced`;
  }
}

/** @type {(box: Element) => boolean} */
const isTooWide = (box) => box.scrollWidth > box.clientWidth + TOUCH;

/** @param {boolean} isPhone where the page scrolls down, and a wide table or formula sideways */
function* faults(isPhone) {
  for (const panel of document.querySelectorAll(".bh-panel")) {
    const found = [...panel.querySelectorAll(".bh-body")].flatMap((body) => [...pictureFaults(body, isPhone)]);
    for (const span of panel.querySelectorAll("figcaption span")) {
      if (isTooWide(span)) found.push(`“${span.textContent}” is cut short`);
    }
    for (const box of panel.querySelectorAll(".bh-sheet, .bh-proof")) {
      if (isTooWide(box) && !isPhone) found.push("it is too wide");
      found.push(...slicedRows(box));
    }
    yield* found.map((fault) => `${panel.querySelector("b")?.textContent}: ${fault}`);
  }
  for (const working of document.querySelectorAll(".bh-worked")) {
    if (working.scrollHeight > working.clientHeight + TOUCH) yield "the working is too tall";
    if (isTooWide(working) && !isPhone) yield "the working is too wide";
  }
  const stage = document.querySelector(".bh-stage")?.getBoundingClientRect();
  if (stage && (stage.right > innerWidth + TOUCH || (stage.bottom > innerHeight + TOUCH && !isPhone))) {
    yield "the stage does not fit the screen";
  }
}

Object.assign(window, { unreadable: (/** @type {boolean} */ isPhone) => [...faults(isPhone)] });
