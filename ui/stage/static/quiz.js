// Quiz mode: the picture stays one step behind until the step's result has been given or revealed.
import { button, el } from "./dom.js";
import { workedLine } from "./worked.js";

/** Whether typed text, a decimal or a fraction, is `value` sensibly rounded: to the places typed, and within 5%. */
export function accepts(text, value) {
  const typed = text.normalize("NFKC").replace("−", "-").replace(",", ".").replace(/∞|inf(inity)?/i, "Infinity").trim();
  const [top, bottom = "1", ...more] = typed.split("/");
  const given = top.trim() && !more.length ? Number(top) / Number(bottom) : NaN;
  if (given === value) return true;
  const [, decimals = "", power = 0] = /^[^.e]*(?:\.(\d*))?(?:e(.+))?$/i.exec(typed) ?? [];
  const rounding = typed.includes("/") ? 0 : 0.501 * 10 ** (power - decimals.length);
  // Working on paper rounds along the way, which the 0.5% allows for.
  return Number.isFinite(value) && Math.abs(given - value) <= Math.max(0.005 * Math.abs(value), Math.min(rounding, 0.05 * Math.abs(value)));
}

const declined = new Map();

export class Quiz {
  node = el("form", { class: "bh-quiz", hidden: "", onsubmit: (event) => event.preventDefault() });
  answered = new WeakMap();
  on = false;

  constructor(stage) {
    this.stage = stage;
  }

  /** A link or a student's number asks for a quiz, until the visitor switches that one off. */
  offer({ lab, quiz, frame, opening }) {
    if (quiz && quiz !== declined.get(lab)) this.start(frame.step === opening);
  }

  toggle() {
    declined.set(this.stage.scene.lab, this.on && this.stage.scene.quiz);
    if (this.on) this.clear();
    else this.start(true);
    this.stage.go(this.stage.index);
    this.stage.refresh(true);
  }

  start(rewind) {
    this.on = true;
    this.answered = new WeakMap();
    if (rewind && !this.stage.scene.sweeps) this.stage.index = 0;
  }

  clear() {
    this.on = false;
  }

  /** What to paint for a frame: itself, or while its question is open, the frame before with no caption. */
  cover(frame) {
    const { frames, scene, index } = this.stage;
    const open = this.on && frame && !this.answered.has(frame) && (frame.pick || frame.worked.some((line) => line.ask));
    this.frame = frame;
    this.asked = open ? frame : null;
    if (!open) return frame;
    // A sweep's frames do not lead to one another, and a first frame has none before it. There only the numbers hide.
    const bare = { ...frame, worked: [], workedKey: "" };
    const before = index && !scene.sweeps ? frames.byStep.get(scene.steps[index - 1]) : bare;
    return before && { ...before, step: frame.step, caption: "" };
  }

  reveal(verdict = "") {
    this.answered.set(this.asked, verdict);
    this.stage.refresh(true);
  }

  show() {
    const { words } = this.stage;
    const { asked } = this;
    const note = this.answered.get(this.frame) ?? words.noQuestion;
    this.node.hidden = !this.on;
    if (!this.on || (asked && asked === this.drawn)) return;
    this.drawn = asked;
    const verdict = el("b", { role: "status" }, asked ? "" : note);
    if (!asked) {
      const line = this.frame.worked.find((one) => one.ask);
      return this.node.replaceChildren(verdict, line ? workedLine(line) : "");
    }
    const judge = (right) => (right ? this.reveal(words.right) : (verdict.textContent = words.wrong));
    const parts = asked.pick ? this.choice(asked.pick, judge) : this.number(asked.worked.find((line) => line.ask), judge);
    this.node.replaceChildren(...parts, button(words.reveal, () => this.reveal()), verdict);
  }

  choice({ prompt, options, right }, judge) {
    return [el("span", {}, prompt), ...options.map((option, i) => button(option, () => judge(right.includes(i)), { class: "bh-action" }))];
  }

  number(line, judge) {
    const { words } = this.stage;
    const unanswered = (numbers) => workedLine({ ...line, numbers, result: "<mo>?</mo>" });
    const question = unanswered([]);
    const input = el("input", { "aria-label": words.answer, placeholder: words.answer, size: 11, autocomplete: "off" });
    const value = Number(line.value.replace("inf", "Infinity"));
    const check = button(words.check, () => judge(accepts(input.value, value)), { type: "submit", class: "bh-action" });
    const hint = button(words.hint, () => question.replaceWith(unanswered(line.numbers)), { hidden: !line.numbers.length && "" });
    return [question, input, check, hint];
  }
}
