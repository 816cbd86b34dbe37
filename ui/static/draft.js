// The tab's copy of the drafted lesson, against a restart of the server.
/** @import { Letter } from "./outbox.js" */
import { recall, remember } from "./storage.js";

/** @typedef {{ stamp: string, pages: number[], lesson: { title: unknown, experiments: { notes: unknown }[] } }} Copy */

const ABOUT_THE_DRAFT = ["set-title", "set-notes", "move-page-up", "remove-page"];

/** @param {Letter} letter */
export const isAboutTheDraft = ({ message }) => ABOUT_THE_DRAFT.includes(message.type);

export class Draft {
  /** @type {Copy | null} */
  copy = recall("draft");

  /** Which of the visit's drafts this is a copy of. */
  get stamp() {
    return this.copy?.stamp ?? "";
  }

  /** @param {Copy | null} copy */
  keep(copy) {
    if (remember("draft", copy)) this.copy = copy;
  }

  /**
   * The lesson's file, with words that the visit has not heard yet.
   * @param {Letter[]} waiting
   */
  file(waiting) {
    const { lesson, pages = [] } = structuredClone(this.copy) ?? {};
    for (const { message } of lesson ? waiting : []) {
      const page = lesson?.experiments[pages.indexOf(Number(message.page))];
      if (lesson && message.type === "set-title") lesson.title = message.text;
      if (page && message.type === "set-notes") page.notes = message.text;
    }
    return new Blob([JSON.stringify(lesson)]);
  }
}
