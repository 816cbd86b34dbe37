// A table that scrolls shows whole rows only, and says which.

const SIZES = ["", "0.9em", "0.8em"];
const SLACK = 1; // px

/**
 * @param {HTMLElement} scroller
 * @returns {{ head: number, rows: HTMLTableRowElement[] }}
 */
function partsOf(scroller) {
  return {
    head: scroller.querySelector("thead")?.offsetHeight ?? 0,
    rows: [...scroller.querySelectorAll("tbody tr")].filter((row) => row instanceof HTMLTableRowElement),
  };
}

/**
 * Hides what is left of a row at the foot, and counts the rows in view.
 * @param {HTMLElement} scroller
 * @param {HTMLElement} counter
 */
export function trim(scroller, counter) {
  const { head, rows } = partsOf(scroller);
  const [top, bottom] = [scroller.scrollTop + head, scroller.scrollTop + scroller.clientHeight];
  const first = rows.findIndex((row) => row.offsetTop >= top - SLACK);
  const last = rows.findLastIndex((row) => row.offsetTop + row.offsetHeight <= bottom + SLACK);
  scroller.querySelector(".bh-sliced")?.classList.remove("bh-sliced");
  if (last >= first) rows[last + 1]?.classList.add("bh-sliced");
  counter.textContent = first > 0 || last < rows.length - 1 ? `↕ ${first + 1}–${last + 1} / ${rows.length}` : "";
}

/**
 * A wide table's type shrinks a little. A long one scrolls from row to row, and opens on its lit row.
 * @param {HTMLElement} scroller
 * @param {boolean} isNew
 */
export function fitRows(scroller, isNew) {
  for (const size of SIZES) {
    scroller.style.fontSize = size;
    if (scroller.scrollWidth <= scroller.clientWidth + SLACK) break;
  }
  const table = scroller.querySelector("table");
  const { head, rows } = partsOf(scroller);
  if (!table) return;
  const hidden = table.offsetHeight - scroller.clientHeight;
  const startOf = (/** @type {number} */ offset) =>
    (rows.find((row) => row.offsetTop - head >= offset)?.offsetTop ?? offset + head) - head;
  table.style.marginBottom = hidden > SLACK ? `${startOf(hidden) - hidden}px` : "";
  scroller.style.scrollPaddingTop = `${head}px`;
  const lit = isNew && rows.find((row) => row.matches(".bh-lit"));
  if (lit && lit.offsetTop + lit.offsetHeight > scroller.clientHeight) {
    scroller.scrollTop = startOf(Math.min(lit.offsetTop - scroller.clientHeight / 2, lit.offsetTop - head, hidden));
  }
}
