// Ties a board's worked numbers to its pictures: numbers open and light their marks, and a clicked row is worked.
/** @import { Board } from "./board.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Frame, Opened, Panel, Scene } from "./types.js" */
import { button } from "./dom.js";
import { light } from "./lights.js";
import { Trail } from "./trail.js";

export class Working {
  /** @type {{ scene: Scene, frame: Frame } | null} */
  #shown = null;

  /**
   * @param {Stage} stage
   * @param {Board} board
   */
  constructor(stage, board) {
    this.stage = stage;
    this.board = board;
    this.trail = new Trail(board.worked.node, {
      words: () => stage.words,
      line: (path) => board.worked.lines[Number(path)],
      open: (path) => this.#open(path),
      light: (opened) => this.#light(opened),
      actions: (opened) => this.#actions(opened),
      over: () => board.worked.node.getBoundingClientRect(),
    });
    board.node.append(this.trail.node);
    board.node.addEventListener("click", (event) => this.#clicked(event));
  }

  /**
   * @param {Scene} scene
   * @param {Frame} frame whole, though the board may show only some of its panels
   */
  show(scene, frame) {
    if (scene.token !== this.#shown?.scene.token || frame.step !== this.#shown.frame.step || this.stage.quiz.asked)
      this.trail.forget();
    this.#shown = { scene, frame };
    this.board.worked.node.title = frame.worked.length && !this.stage.quiz.asked ? this.stage.words.openHelp : "";
    this.board.node.classList.toggle(
      "bh-works",
      Boolean(scene.worksRows && this.board === this.stage.board && !this.stage.quiz.on),
    );
  }

  /**
   * Ask for the row that a panel has at this place to be worked.
   * @param {Panel} panel
   * @param {number[]} at
   * @param {number[]} reach
   */
  workRow(panel, at, reach = []) {
    const { scene, frame } = this.#shown ?? {};
    const index = this.#placeOf(panel);
    if (!scene?.worksRows || !panel.hasRows || index < 0 || this.board !== this.stage.board) return;
    this.stage.send({ type: "work-row", cue: scene.view, step: frame?.step, panel: index, at, reach });
  }

  /** @param {Panel} panel */
  #placeOf({ key }) {
    return this.#shown?.frame.panels.findIndex((one) => one.key === key) ?? -1;
  }

  /** @param {MouseEvent} event */
  #clicked({ target }) {
    const row = target instanceof Element ? target.closest("tbody tr") : null;
    const view = this.board.views.find(({ node }) => node.contains(row));
    if (view && row instanceof HTMLTableRowElement && !row.onclick) this.workRow(view.panel, [row.sectionRowIndex]);
  }

  /**
   * @param {string} path
   * @returns {Promise<Opened>}
   */
  async #open(path) {
    const { live, words } = this.stage;
    const { scene, frame } = this.#shown ?? {};
    if (!live || !scene || !frame) return frame?.opened?.[path] ?? { lights: [], text: words.notOpened };
    return live.host.open(scene.token, frame.step, path.split(".").map(Number));
  }

  /** @param {Opened} [opened] */
  #light(opened) {
    for (const view of this.board.views) {
      light(view, opened?.lights[this.#placeOf(view.panel)]);
    }
    for (const input of this.stage.root.querySelectorAll(".bh-aside [name]")) {
      input.classList.toggle("bh-pointed", input.getAttribute("name") === opened?.control);
    }
  }

  /** @param {Opened} opened */
  #actions({ view, step }) {
    const { stage } = this;
    if (this.board !== stage.board) return [];
    if (view && stage.live) return [button(stage.words.toStep, () => stage.send({ type: "open-view", view }))];
    const index = view || step == null ? -1 : (stage.scene?.steps.indexOf(step) ?? -1);
    return index < 0 || index === stage.index ? [] : [button(stage.words.toStep, () => stage.go(index))];
  }
}
