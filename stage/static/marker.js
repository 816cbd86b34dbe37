// Marks a quiz on a page that has no Python. It only compares a decimal or a fraction with the intervals of a key.
/** @import { Asking, Keyed, Mark, Marked, Message, Words } from "./types.js" */

const DECIMAL = String.raw`[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?`;
const FRACTION = new RegExp(`^(${DECIMAL})(?: */ *(${DECIMAL}))?$`, "i");

/**
 * NaN for anything else. Infinity is the largest number, as it is in the key.
 * @param {string} text
 */
function numberIn(text) {
  const plain = text.normalize("NFKC").replaceAll("−", "-").trim();
  if (/^-?(∞|inf)$/i.test(plain)) return plain.startsWith("-") ? -Number.MAX_VALUE : Number.MAX_VALUE;
  const [, top, bottom = "1"] = FRACTION.exec(plain) ?? [];
  return Number(top) / Number(bottom);
}

/**
 * @param {string} text
 * @param {Keyed} keyed
 * @param {Words} words
 * @returns {Partial<Mark>}
 */
function verdict(text, { accepted, slips }, words) {
  const number = numberIn(text);
  const holds = (/** @type {number[][]} */ intervals) =>
    intervals.some(([low, high]) => low <= number && number <= high);
  if (Number.isNaN(number)) return { kind: "unread", message: words.notCompared };
  if (holds(accepted)) return { kind: "right", message: words.right };
  const named = [...new Set(slips.filter(({ within }) => holds(within)).map(({ says }) => says))];
  return { kind: "wrong", message: named.join(` ${words.or} `) || words.wrong };
}

export class Marker {
  /** @type {Map<string, Record<string, Mark>>} by paper */
  #marks = new Map();

  /**
   * The paper's marks after a `write` or a `hint`.
   * @param {Message} message
   * @param {Asking} asking
   * @param {Words} words
   * @returns {Marked}
   */
  after({ type, question, text = "", level }, { paper, key }, words) {
    const [id, typed] = [String(question), String(text)];
    const marks = { ...this.#marks.get(paper) };
    const keyed = key?.questions[id];
    if (!keyed) {
      const chosen = key?.right.includes(Number(typed)) ? "right" : "wrong";
      marks[id] = {
        label: "",
        ...(type === "hint" ? { kind: "revealed", text: `${key?.right[0]}` } : { kind: chosen, text: typed }),
      };
    } else if (type === "hint") {
      marks[id] = {
        ...marks[id],
        label: keyed.label,
        hint: keyed.hints[Math.min(Number(level), keyed.hints.length) - 1],
      };
    } else {
      marks[id] = {
        label: keyed.label,
        hint: marks[id]?.hint,
        text: typed,
        ...(typed.trim() && verdict(typed, keyed, words)),
      };
    }
    this.#marks.set(paper, marks);
    const first = Object.keys(key?.questions ?? {}).find((one) => marks[one]?.kind === "wrong") ?? null;
    return { paper, marks, first, summary: "" };
  }
}
