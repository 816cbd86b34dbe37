// The blanks of a paper: what is typed goes to the visit, and its marks and hints come back.
/** @import { Blank, BlankCell, Mark, Marked, Message, Words } from "./types.js" */
import { button, el } from "./dom.js";
import { put } from "./parts.js";
import { math, workedLine } from "./worked.js";

const HINTS = ["hintFormula", "hintNumbers", "hintResult"];
export const RESULT = HINTS.length;
/** @type {Record<string, string>} */
const SIGNS = { right: "✓", carried: "↳", wrong: "✗", unread: "?" };

/** @typedef {{ send(message: Message): unknown, awaits(type: string): boolean }} Outbox */

/**
 * A slip that is made in every row is named once.
 * @param {[string, Mark][]} told
 */
function withoutRepeats(told) {
  const isBare = (/** @type {Mark} */ mark) => !mark.hint && !mark.operands?.length;
  return told.filter(([, mark], i) => !isBare(mark) || told.findIndex(([, one]) => one.message === mark.message) === i);
}

export class Blanks {
  /** @type {Marked} */
  #marked = { paper: "", marks: {}, first: null, summary: "" };
  /** @type {WeakMap<Element, string>} what each block's remarks were drawn for */
  #drawnFor = new WeakMap();
  /** @type {string[]} those that a quiz waits for */
  #asked = [];
  /** @type {Element | undefined} */
  #newest;

  /**
   * @param {HTMLElement} root holds the blanks, and the blocks that `remarks` has made
   * @param {{ host: { outbox: Outbox }, words: Words }} context
   */
  constructor(root, context) {
    this.root = root;
    this.context = context;
  }

  /**
   * label: name = ▭, in the columns of a worked line.
   * @param {Blank} blank
   */
  line({ label, name, unit, rows }) {
    const cells = el("span", { class: rows.flat().length > 1 ? "bh-cells bh-several" : "bh-cells" });
    cells.style.gridTemplateColumns = `repeat(${rows[0]?.length ?? 1}, auto)`;
    cells.append(...rows.flat().map((cell) => this.#cell(cell)));
    const equals = name && math('<mo form="infix">=</mo>', "bh-equals");
    const rest = el("span", { class: "bh-rest" }, equals, cells, unit && ` ${unit}`);
    return el("div", { class: "bh-line" }, el("span", { class: "bh-label" }, label), math(name, "bh-symbol"), rest);
  }

  /** Goes right after a line or a table, and gets what there is to say about the blanks in that. */
  remarks() {
    return el("div", { class: "bh-remarks" });
  }

  /**
   * For blanks that are yet to be drawn.
   * @param {Marked} marked
   * @param {string[]} asked
   */
  hold(marked, asked) {
    this.#marked = marked;
    this.#asked = asked;
  }

  /** @param {Marked} marked */
  show(marked = this.#marked) {
    this.#marked = marked;
    for (const block of this.root.querySelectorAll(".bh-remarks")) this.#remark(block);
    const typing = this.context.host.outbox.awaits("write");
    for (const input of this.#inputs()) {
      const id = input.dataset.question ?? "";
      const { text = "", kind = "" } = marked.marks[id] ?? {};
      const isOwn = typing || input.value !== input.defaultValue;
      if (!isOwn) input.value = input.defaultValue = text;
      const shown = input.value === text ? kind : "";
      put(input, "aria-invalid", shown === "wrong" || shown === "unread");
      const holder = /** @type {HTMLElement} */ (input.parentElement);
      put(holder, "data-verdict", shown || undefined);
      put(holder, "data-sign", SIGNS[shown]);
      put(holder, "title", shown ? marked.marks[id].message : undefined);
      holder.classList.toggle("bh-first", id === marked.first);
      holder.classList.toggle("bh-asked", this.#asked.includes(id));
    }
  }

  /** Brings what was just said into view, where the blanks have a box of their own to scroll. */
  scrollToNews() {
    const [news, box] = [this.#newest, this.root].map((node) => node?.getBoundingClientRect());
    if (news && box) this.root.scrollTop += Math.max(0, Math.min(news.bottom - box.bottom, news.top - box.top));
    this.#newest = undefined;
  }

  /** Brings the first wrong number into view. */
  goToFirst() {
    const input = this.#inputs().find(({ dataset }) => dataset.question === this.#marked.first);
    input?.focus({ preventScroll: true });
    input?.scrollIntoView({ block: "nearest" });
  }

  #inputs() {
    return [.../** @type {NodeListOf<HTMLInputElement>} */ (this.root.querySelectorAll("input[data-question]"))];
  }

  /** @param {BlankCell} cell */
  #cell({ id, label, text }) {
    if (id === undefined) return el("span", { class: "bh-given" }, text);
    const input = el("input", { type: "text", "data-question": id, "aria-label": label, autocomplete: "off" });
    Object.assign(input, { spellcheck: false, enterKeyHint: "next" });
    // Removing a blank that is being typed in fires this too, by when another paper may be held.
    let paper = "";
    input.oninput = () => {
      paper = this.#marked.paper;
    };
    input.onchange = () => this.#write(paper, id, input);
    input.onkeydown = (event) => {
      if (event.key === "?") event.preventDefault();
      if (event.key === "?") this.#hint(id);
      if (event.key === "Enter" && !event.isComposing) this.#next(input);
    };
    const title = this.context.words.hint;
    const hint = button("?", () => this.#hint(id), { title, "aria-label": `${title}: ${label}`, tabindex: -1 });
    return el("span", { class: "bh-blank" }, input, hint);
  }

  /**
   * A number that stands in several places is typed once.
   * @param {string} paper
   * @param {string} question
   * @param {HTMLInputElement} input
   */
  #write(paper, question, { value }) {
    for (const same of this.#inputs()) if (same.dataset.question === question) same.value = same.defaultValue = value;
    this.context.host.outbox.send({ type: "write", paper, question, text: value });
  }

  /** @param {HTMLInputElement} input */
  #next(input) {
    const inputs = this.#inputs();
    const next = inputs[inputs.indexOf(input) + 1];
    if (next) next.focus();
    else input.blur();
  }

  /**
   * @param {string} question
   * @param {number} [level] the next by default
   */
  #hint(question, level = (this.#marked.marks[question]?.hint?.level ?? 0) + 1) {
    this.context.host.outbox.send({ type: "hint", paper: this.#marked.paper, question, level });
  }

  /** @param {Element} block */
  #remark(block) {
    const inputs = block.previousElementSibling?.querySelectorAll("input[data-question]") ?? [];
    const ids = [...new Set([...inputs].map((input) => input.getAttribute("data-question") ?? ""))];
    const told = withoutRepeats(this.#told(ids, new Set()));
    const key = JSON.stringify(told);
    if (this.#drawnFor.get(block) === key) return;
    this.#drawnFor.set(block, key);
    const kept = new Map([...block.querySelectorAll(".bh-operand")].map((one) => [one.getAttribute("data-id"), one]));
    const focused = document.activeElement;
    block.replaceChildren(...told.map(([id, mark]) => this.#said(id, mark, kept)));
    if (told.length) this.#newest = block;
    if (focused instanceof HTMLElement && block.contains(focused)) focused.focus({ preventScroll: true });
  }

  /**
   * Those with something to say, each followed by those of its operands that stand nowhere else.
   * @param {string[]} ids
   * @param {Set<string>} seen
   * @returns {[string, Mark][]}
   */
  #told(ids, seen) {
    return ids.flatMap((id) => {
      const mark = this.#marked.marks[id];
      if (seen.has(id) || !(mark?.hint || mark?.kind === "wrong" || mark?.kind === "unread")) return [];
      seen.add(id);
      const operands = (mark.operands ?? [])
        .map((operand) => operand.id ?? "")
        .filter((one) => one.startsWith(`${id}.`));
      return [/** @type {[string, Mark]} */ ([id, mark]), ...this.#told(operands, seen)];
    });
  }

  /**
   * @param {string} id
   * @param {Mark} mark
   * @param {Map<string | null, Element>} kept the operands' blanks, which may be being typed in
   */
  #said(id, { label, kind, message, hint, operands = [] }, kept) {
    const { words } = this.context;
    const level = hint?.level ?? 0;
    const more = level < HINTS.length && button(words[HINTS[level]], () => this.#hint(id));
    const hide = hint && button(words.hideHint, () => this.#hint(id, 0), { class: "bh-quiet" });
    const isFault = kind === "wrong" || kind === "unread";
    const sentence = el("p", { role: "status" }, el("b", {}, label), isFault && ` ${message}`, " ", more, hide);
    const boxes = operands.map((cell) => {
      const key = `${id} ${cell.id}`;
      return kept.get(key) ?? el("span", { class: "bh-operand", "data-id": key }, cell.label, this.#cell(cell));
    });
    const below = boxes.length > 0 && el("div", { class: "bh-operands" }, el("i", {}, words.operands), ...boxes);
    return el("div", { class: "bh-told", "data-verdict": kind }, sentence, hint && workedLine(hint), below);
  }
}
