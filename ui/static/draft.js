// The tab's copies of the drafted lesson and assignment, against a restart of the server.
/** @import { Letter } from "./outbox.js" */
import { recall, remember } from "./storage.js";

/**
 * @typedef {{ notes?: unknown, wording?: unknown }} Part a lesson's page, or an assignment's task
 * @typedef {{ title: unknown, experiments: Part[], assignment?: { tasks: Part[] } }} Saved
 * @typedef {{ stamp: string, numbers: number[], file: Saved }} Copy
 */

/** @param {Saved} file */
export const partsOf = (file) => file.assignment?.tasks ?? file.experiments;

class Draft {
  /**
   * @param {string} name
   * @param {string[]} types of the messages that change it
   */
  constructor(name, types) {
    this.name = name;
    this.types = types;
    /** @type {Copy | null} */
    this.copy = recall(name);
  }

  /** Which of the visit's drafts this is a copy of. */
  get stamp() {
    return this.copy?.stamp ?? "";
  }

  /** @param {Letter} letter */
  isAbout({ message }) {
    return this.types.includes(message.type);
  }

  /** @param {Copy | null} copy */
  keep(copy) {
    if (remember(this.name, copy)) this.copy = copy;
  }

  /**
   * Its file, with words that the visit has not heard yet.
   * @param {Letter[]} waiting
   */
  file(waiting) {
    if (!this.copy) return new Blob();
    const { file, numbers } = structuredClone(this.copy);
    for (const { message } of waiting.filter((letter) => this.isAbout(letter))) {
      const part = partsOf(file)[numbers.indexOf(Number(message.page ?? message.task))];
      if (message.type === "set-title" || message.name === "title") file.title = message.text;
      if (part && message.type === "set-notes") part.notes = message.text;
      if (part && message.name === "wording") part.wording = message.text;
    }
    return new Blob([JSON.stringify(file)]);
  }
}

export const DRAFTS = [
  new Draft("lesson", ["set-title", "set-notes", "move-page-up", "remove-page"]),
  new Draft("assignment", [
    ...["set-assignment", "set-task", "set-convention", "set-marks"],
    ...["ask-for", "add-method", "move-task", "remove-task"],
  ]),
];
