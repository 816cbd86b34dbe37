// A board's grid, for the layouts of lab/layouts.py. Panels are a, b and c, and w is the working.
/** @import { Frame } from "./types.js" */

const SHARE = "minmax(0, 1fr)";
const LEAD_AND_SIDE = "minmax(0, 8fr) minmax(0, 7fr)";
const LEAD_AND_CODE = "minmax(0, 4fr) minmax(0, 5fr)";
const LEAST_HEIGHT = 11; // em, of a companion with its title

/**
 * @param {string} layout
 * @param {string[]} names of the panels
 * @param {boolean} hasWorking
 * @returns {{ areas: string[][], rows: string, columns?: string }}
 */
function gridOf(layout, names, hasWorking) {
  const [lead, ...companions] = names;
  const others = hasWorking ? [...companions, "w"] : companions;
  if (!others.length) return { areas: [[lead]], rows: SHARE };
  if (layout === "code") {
    const left = hasWorking ? [lead, "w"] : [lead];
    const rows = hasWorking ? `${SHARE} auto` : SHARE;
    return { areas: left.map((name) => [name, companions[0]]), rows, columns: LEAD_AND_CODE };
  }
  if (layout === "beside") {
    const rows = others.map((name) => (name === "w" && companions.length ? "auto" : SHARE));
    return { areas: others.map((name) => [lead, name]), rows: rows.join(" "), columns: LEAD_AND_SIDE };
  }
  if (layout === "wide" && companions.length) {
    const below = others.flatMap((name) => Array(name === "w" ? 4 : 3).fill(name));
    return { areas: [below.map(() => lead), below], rows: "minmax(42%, 1fr) minmax(38%, auto)" };
  }
  if (layout === "tables first") {
    const [second, ...rest] = companions;
    return { areas: [lead, second].map((table) => [table, ...rest]), rows: `${SHARE} ${SHARE}` };
  }
  if (!hasWorking) return { areas: [names], rows: SHARE };
  return { areas: [names, names.map(() => "w")], rows: `${SHARE} auto` };
}

/**
 * @param {HTMLElement} board
 * @param {Frame} frame
 */
export function arrange(board, { layout, panels, worked }) {
  const names = panels.map((_, i) => String.fromCharCode("a".charCodeAt(0) + i));
  const { areas, rows, columns = "" } = gridOf(layout, names, worked.length > 0);
  board.dataset.layout = layout === "beside" && names.length === 1 ? "beside alone" : layout;
  board.style.gridTemplateAreas = areas.map((row) => `"${row.join(" ")}"`).join(" ");
  board.style.gridTemplateRows = rows;
  board.style.gridTemplateColumns = columns;
}

/**
 * Two companions above a tall working would be slivers, so they stand side by side.
 * @param {HTMLElement} board
 * @param {Frame} frame
 * @param {HTMLElement} working once it has been fitted
 */
export function relieve(board, { layout, panels, worked }, working) {
  if (layout !== "beside" || panels.length !== 3 || !worked.length) return;
  const each = (board.clientHeight - working.offsetHeight) / 2;
  if (each >= LEAST_HEIGHT * Number.parseFloat(getComputedStyle(board).fontSize)) return;
  board.style.gridTemplateAreas = '"a b c" "a w w"';
  board.style.gridTemplateRows = `${SHARE} auto`;
  board.style.gridTemplateColumns = "minmax(0, 16fr) minmax(0, 7fr) minmax(0, 7fr)";
}
