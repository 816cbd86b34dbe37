// Code in step: the engine's function takes the place of the companions, with this step's lines lit.
/** @import { Frame, Scene } from "./types.js" */
/** @import { Stage } from "./stage.js" */

export class Code {
  on = false;

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  /** A page with no server has the code only if it was saved with it. */
  get offered() {
    const { scene, live } = this.stage;
    return Boolean(live ? scene?.hasCode : scene?.code);
  }

  /**
   * Take the visit's switch. Returns whether that is a change.
   * @param {Scene} scene
   */
  follow({ code = false }) {
    if (this.stage.awaits("code") || code === this.on) return false;
    this.on = code;
    return true;
  }

  toggle() {
    this.on = !this.on;
    this.stage.enlarger.clear();
    this.stage.send({ type: "code", on: this.on });
    this.stage.refresh(true);
  }

  /**
   * A quiz shows no values, since one step's may be the next one's answer, and lights no line while it asks.
   * @param {Frame} frame
   * @returns {Frame}
   */
  beside(frame) {
    const { quiz, pin, words } = this.stage;
    if (!this.on || !frame.code || pin.on) return frame;
    const hidden = quiz.on && { values: [], note: words.codeInQuiz, ...(quiz.asked && { lit: [] }) };
    const code = { ...frame.code, ...hidden, kind: "code", key: `${frame.code.key} ${quiz.on} ${Boolean(quiz.asked)}` };
    return { ...frame, panels: [frame.panels[0], code], layout: "code" };
  }
}
