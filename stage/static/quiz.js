// Quiz mode: the picture stays one step behind until the step's result has been given or revealed.
/** @import { Frame, Line, Pick, Scene } from "./types.js" */
/** @import { Stage } from "./stage.js" */
import { button, el } from "./dom.js";
import { workedLine } from "./worked.js";

/**
 * Whether typed text, a decimal or a fraction, is `value` sensibly rounded: to the places typed, and within 5%.
 * @param {string} text
 * @param {number} value
 */
export function accepts(text, value) {
  const typed = text
    .normalize("NFKC")
    .replace("−", "-")
    .replace(",", ".")
    .replace(/∞|inf(inity)?/i, "Infinity")
    .trim();
  const [top, bottom = "1", ...more] = typed.split("/");
  const given = top.trim() && !more.length ? Number(top) / Number(bottom) : NaN;
  if (given === value) return true;
  const [, decimals = "", power = 0] = /^[^.e]*(?:\.(\d*))?(?:e(.+))?$/i.exec(typed) ?? [];
  const rounding = typed.includes("/") ? 0 : 0.501 * 10 ** (Number(power) - decimals.length);
  // Working on paper rounds along the way, which the 0.5% allows for.
  const allowed = Math.max(0.005 * Math.abs(value), Math.min(rounding, 0.05 * Math.abs(value)));
  return Number.isFinite(value) && Math.abs(given - value) <= allowed;
}

export class Quiz {
  node = el("form", { class: "bh-quiz", hidden: "", onsubmit: (/** @type {Event} */ event) => event.preventDefault() });
  on = false;
  /** @type {Frame | null} the frame whose question is open */
  asked = null;
  /** @type {Frame | undefined} */
  #frame;
  /** @type {Record<string, string>} "right" or "revealed", by question */
  #verdicts = {};
  #drawn = "";
  #answer = el("input", { size: 11, autocomplete: "off" });

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  /**
   * Take the visit's quiz. Returns whether that is a change.
   * @param {Scene} scene
   */
  follow({ quiz = false, answers = {} }) {
    if (this.stage.awaits("quiz") || this.stage.awaits("answer")) return false;
    const changed = quiz !== this.on || JSON.stringify(answers) !== JSON.stringify(this.#verdicts);
    this.on = quiz;
    this.#verdicts = answers;
    return changed;
  }

  toggle() {
    const { stage } = this;
    this.on = !this.on;
    this.#verdicts = {};
    stage.go(this.on && !stage.scene?.sweep ? 0 : stage.index);
    stage.send({ type: "quiz", on: this.on });
    stage.refresh(true);
  }

  /**
   * What to paint for a frame: itself, or while its question is open, the frame before with no caption.
   * @param {Frame | undefined} frame
   */
  cover(frame) {
    const { frames, scene, index } = this.stage;
    const asks = frame && (frame.pick || frame.worked.some((line) => line.ask));
    this.#frame = frame;
    this.asked = this.on && asks && !this.#verdicts[this.#question(frame)] ? frame : null;
    if (!this.asked || !scene) return frame;
    // A sweep's frames do not lead to one another, and a first frame has none before it. There only the numbers hide.
    const bare = { ...this.asked, worked: [], workedKey: "" };
    const before = index && !scene.sweep ? frames?.byStep.get(scene.steps[index - 1]) : bare;
    return before && { ...before, step: this.asked.step, caption: "" };
  }

  reveal(verdict = "revealed") {
    if (!this.asked) return;
    const question = this.#question(this.asked);
    this.#verdicts = { ...this.#verdicts, [question]: verdict };
    this.stage.send({ type: "answer", question, verdict });
    this.stage.refresh(true);
  }

  show() {
    const { words, scene } = this.stage;
    const { asked } = this;
    this.node.hidden = !this.on;
    const drawing = asked ? `${scene?.token} ${asked.step}` : "";
    if (!this.on || !this.#frame || (asked && drawing === this.#drawn)) return;
    if (!asked || !this.#drawn.endsWith(` ${asked.step}`)) this.#answer.value = ""; // a change of language keeps it
    this.#drawn = drawing;
    const line = this.#frame.worked.find((one) => one.ask);
    if (!asked) {
      const said =
        { right: words.right, revealed: "" }[this.#verdicts[this.#question(this.#frame)]] ?? words.noQuestion;
      return this.node.replaceChildren(el("b", { role: "status" }, said), line ? workedLine(line) : "");
    }
    const verdict = el("b", { role: "status" });
    const judge = (/** @type {boolean} */ right) =>
      right ? this.reveal("right") : verdict.replaceChildren(words.wrong);
    const parts = asked.pick ? this.#choice(asked.pick, judge) : line ? this.#number(line, judge) : [];
    this.node.replaceChildren(
      ...parts,
      button(words.reveal, () => this.reveal()),
      verdict,
    );
  }

  /**
   * A sweep's steps are numbered anew when it leaves a typed value, so its questions go by the value.
   * @param {Frame} frame
   */
  #question({ step }) {
    return this.stage.scene?.sweep?.values[step] ?? String(step);
  }

  /**
   * @param {Pick} pick
   * @param {(right: boolean) => void} judge
   */
  #choice({ prompt, options, right }, judge) {
    const buttons = options.map((option, i) => button(option, () => judge(right.includes(i)), { class: "bh-action" }));
    return [el("span", {}, prompt), ...buttons];
  }

  /**
   * @param {Line} line
   * @param {(right: boolean) => void} judge
   */
  #number(line, judge) {
    const { words } = this.stage;
    const unanswered = (/** @type {string[]} */ numbers) =>
      workedLine({ ...line, numbers, exact: "", result: "<mo>?</mo>" });
    const question = unanswered([]);
    this.#answer.ariaLabel = this.#answer.placeholder = words.answer;
    const value = Number(line.value.replace("inf", "Infinity"));
    const check = button(words.check, () => judge(accepts(this.#answer.value, value)), {
      type: "submit",
      class: "bh-action",
    });
    const hint = button(words.hint, () => question.replaceWith(unanswered(line.numbers)), {
      hidden: !line.numbers.length && "",
    });
    return [question, this.#answer, check, hint];
  }
}
