// Quiz mode: a step's lines have blanks, and its picture waits until the question is answered or revealed.
/** @import { Asking, Frame, Marked, Message, Pick, Scene } from "./types.js" */
/** @import { Stage } from "./stage.js" */
import { Blanks, RESULT } from "./blanks.js";
import { button, el } from "./dom.js";
import { Marker } from "./marker.js";

const PICK = "pick";

export class Quiz {
  #status = el("b", { role: "status" });
  #parts = el("span");
  node = el("div", { class: "bh-quiz", hidden: "" }, this.#parts, this.#status);
  on = false;
  /** @type {Asking | null} the question that is open */
  asked = null;
  /** @type {Asking | undefined} the step's, open or not */
  #question;
  /** @type {Map<string, Marked>} by paper */
  #marked = new Map();
  /** @type {Set<string>} papers whose reveal the visit has yet to hear of, since a clicker does not wait */
  #revealed = new Set();
  #marker = new Marker();
  #drawn = "";

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    const outbox = {
      send: (/** @type {Message} */ message) => this.#send(message),
      awaits: (/** @type {string} */ type) => stage.awaits(type),
    };
    this.context = { host: { outbox }, words: stage.words };
    this.blanks = new Blanks(stage.board.worked.node, this.context);
    stage.board.worked.blanks = this.blanks;
  }

  /**
   * Take the visit's quiz. Returns whether that is a change.
   * @param {Scene} scene
   */
  follow({ quiz = false, marked, tried = [], words }) {
    const before = JSON.stringify([this.on, ...this.#marked]);
    this.context.words = words;
    this.on = quiz;
    if (!this.stage.awaits("hint")) this.#revealed.clear();
    for (const paper of this.#marked.keys()) if (!tried.includes(paper)) this.#marked.delete(paper);
    if (marked && tried.includes(marked.paper)) this.#marked.set(marked.paper, marked);
    return before !== JSON.stringify([this.on, ...this.#marked]);
  }

  toggle() {
    const { stage } = this;
    stage.player.pause();
    if (stage.live) return stage.send({ type: "quiz", on: !this.on });
    if (stage.pin.on) stage.pin.toggle(); // it may show an answer
    this.on = !this.on;
    this.#marked.clear();
    this.#revealed.clear();
    this.#marker = new Marker();
    const first = stage.scene?.steps.indexOf(stage.scene.firstQuestion ?? stage.step) ?? 0;
    if (this.on && !stage.scene?.sweep) stage.go(first);
    else stage.refresh(true);
  }

  /**
   * What to paint for a frame: itself, or while its question is open, its blanks and a picture that gives nothing away.
   * @param {Frame | undefined} frame
   * @returns {Frame | undefined}
   */
  cover(frame) {
    const question = this.on ? frame?.quiz : undefined;
    const isOther = question?.paper !== this.#question?.paper;
    this.#question = question;
    this.asked = question && !this.#outcome(question) ? question : null;
    // A page has the marks of its own step only.
    if (isOther && question && this.stage.scene?.tried?.includes(question.paper)) this.stage.live?.host.outbox.flush();
    if (!this.asked || !frame) return frame;
    const { paper, layout, panels, choosing, worked, notes, asked } = this.asked;
    const shown = this.#isChosen(this.asked) ? { panels, worked } : { panels: choosing, worked: [] };
    this.blanks.hold(this.#marksOf(this.asked), asked);
    return { ...frame, ...shown, layout, notes, workedKey: `${paper} ${this.stage.words.play}`, caption: "" };
  }

  /** The choice is revealed by itself, which leaves the number to be worked out. */
  reveal() {
    const { asked } = this;
    if (!asked) return;
    const question = this.#isChosen(asked) ? asked.asked[0] : PICK;
    this.#revealed.add(`${asked.paper} ${question}`);
    this.#send({ type: "hint", paper: asked.paper, question, level: RESULT });
    this.cover(this.stage.frames?.byStep.get(this.stage.step));
    this.stage.refresh(true);
  }

  show() {
    const { asked, stage } = this;
    this.node.hidden = !this.on;
    if (!this.on) return;
    this.#status.textContent = this.#said();
    const choice = asked && this.#marksOf(asked).marks[PICK];
    const key = JSON.stringify([asked?.paper, asked && this.#isChosen(asked), choice, stage.words.play]);
    if (key === this.#drawn) return;
    this.#drawn = key;
    const hadFocus = this.#parts.contains(document.activeElement);
    this.#parts.replaceChildren(...(asked ? this.#asking(asked) : []));
    if (!hadFocus) return;
    const blank = asked && this.#isChosen(asked) && this.blanks.root.querySelector(".bh-asked input");
    /** @type {HTMLElement | null} */ (blank || this.#parts.querySelector("[data-verdict]"))?.focus();
  }

  #said() {
    const { words, scene } = this.stage;
    const question = this.#question;
    if (!question) return scene?.firstQuestion == null ? words.noQuestions : words.noQuestion;
    if (!this.asked) return this.#outcome(question) === "right" ? words.right : words.revealed;
    const { marks, summary } = this.#marksOf(question);
    if (marks[PICK]?.kind === "wrong") return words.wrong;
    return Object.entries(marks).filter(([id, { kind }]) => kind && id !== PICK).length > 1 ? summary : "";
  }

  /** @param {Asking} asked */
  #asking(asked) {
    const { words } = this.stage;
    const { pick, task } = asked;
    const isChosen = this.#isChosen(asked);
    const choice = pick ? [el("span", {}, pick.prompt), ...this.#options(asked, pick)] : [];
    // Leaving a blank has it marked, which a phone's keyboard does not make plain.
    const leave = () => /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
    const number = [el("span", {}, task), button(words.checkAnswer, leave, { class: "bh-action" })];
    number.push(button(words.hint, () => this.#hint(asked)));
    return [...choice, ...(isChosen ? number : []), button(words.reveal, () => this.reveal())];
  }

  /**
   * The next for the first number that is still open, short of its result.
   * @param {Asking} asked
   */
  #hint(asked) {
    const { marks } = this.#marksOf(asked);
    const question = asked.asked.find((id) => marks[id]?.kind !== "right") ?? asked.asked[0];
    const level = Math.min((marks[question]?.hint?.level ?? 0) + 1, RESULT - 1);
    this.#send({ type: "hint", paper: asked.paper, question, level });
  }

  /**
   * Once the choice is made, its answer alone stays.
   * @param {Asking} asked
   * @param {Pick} pick
   */
  #options(asked, { options }) {
    const { kind, text } = this.#marksOf(asked).marks[PICK] ?? {};
    if (this.#isChosen(asked)) {
      const sign = kind === "right" ? "✓ " : "";
      return [el("b", { "data-verdict": "right", tabindex: -1 }, sign, options[Number(text)] ?? "")];
    }
    return options.map((option, i) => {
      const choose = () => this.#send({ type: "write", paper: asked.paper, question: PICK, text: `${i}` });
      return button(option, choose, { class: "bh-action", "data-verdict": text === `${i}` && kind });
    });
  }

  /**
   * @param {Asking} question
   * @returns {Marked}
   */
  #marksOf({ paper }) {
    return this.#marked.get(paper) ?? { paper, marks: {}, first: null, summary: "" };
  }

  /**
   * @param {Asking} question
   * @param {string[]} ids
   * @returns {"right" | "revealed" | ""}
   */
  #outcomeOf(question, ids) {
    const { marks } = this.#marksOf(question);
    if (ids.every((id) => marks[id]?.kind === "right")) return "right";
    const isShown = (/** @type {string} */ id) => marks[id]?.kind === "revealed" || marks[id]?.hint?.level === RESULT;
    return ids.some((id) => isShown(id) || this.#revealed.has(`${question.paper} ${id}`)) ? "revealed" : "";
  }

  /** @param {Asking} question */
  #isChosen(question) {
    return !question.pick || Boolean(this.#outcomeOf(question, [PICK]));
  }

  /** @param {Asking} question */
  #outcome(question) {
    const outcomes = [question.asked, question.pick ? [PICK] : []].map((ids) => this.#outcomeOf(question, ids));
    if (outcomes.includes("")) return "";
    return outcomes[question.asked.length ? 0 : 1];
  }

  /** @param {Message} message */
  #send(message) {
    const { live, words } = this.stage;
    if (live) return void live.host.outbox.send(message);
    const question = this.#question;
    if (!question || question.paper !== message.paper) return;
    this.#marked.set(question.paper, this.#marker.after(message, question, words));
    queueMicrotask(() => this.stage.refresh(true));
  }
}
