// Beside the player: the lab's own buttons, editing the points, and the modes. Under it, the scene's notes.
/** @import { Frame, Scene } from "./types.js" */
/** @import { Stage } from "./stage.js" */
import { button, el } from "./dom.js";
import { markerIcon } from "./marks.js";
import { once, write } from "./parts.js";
import { shareMenu } from "./share.js";

const MOST_BRUSHES = 10;
const FEW_LETTERS = 70;

export class Tools {
  notes = el("p", { class: "bh-notes" });
  #editing = el("div", { class: "bh-editing" });
  #modes = el("div", { class: "bh-modes" });
  node = el("div", { class: "bh-tools" }, this.#editing, this.#modes);
  #brush = 0;
  /** Whether a finger adds and moves points. */
  byTouch = false;
  /** @type {WeakMap<HTMLElement, string>} */
  #drawnFor = new WeakMap();

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  /** The class of a point that a click adds. */
  get brush() {
    return this.stage.scene?.brushes.length ? this.#brush : undefined;
  }

  /** @param {Frame} frame */
  show(frame) {
    const { scene, words, live, pin, quiz, code } = this.stage;
    if (!scene) return;
    const editable = Boolean(live) && !quiz.on && frame.panels.some((panel) => panel.editable);
    write(this.notes, [...(frame.notes ?? scene.notes), editable && words.editing].filter(Boolean).join(" "));
    // Short notes stand beside the player, which leaves the picture another line.
    const crowded = editable || scene.actions.length > 0 || (scene.zoom ?? 1) > 1;
    this.notes.classList.toggle("bh-long", this.notes.textContent.length > (crowded ? FEW_LETTERS : 2 * FEW_LETTERS));
    const editing = [editable, scene.brushes, scene.edited, scene.undoable, scene.actions, words.undo, quiz.on];
    this.#fill(this.#editing, editing, () => (live && !quiz.on ? this.#editingButtons(scene, editable) : []));
    this.#fill(this.#modes, [words.undo, pin.on, quiz.on, code.on, code.offered], () => [
      ...(scene.lab && live ? this.#solutions() : []),
      ...(code.offered ? [this.#codeSwitch()] : []),
      ...(scene.lab ? this.#toggles() : []),
      ...shareMenu(this.stage),
    ]);
  }

  /**
   * @param {HTMLElement} node
   * @param {unknown[]} facts all that its buttons depend on
   * @param {() => HTMLElement[]} make
   */
  #fill(node, facts, make) {
    const key = JSON.stringify(facts);
    if (this.#drawnFor.get(node) === key) return;
    this.#drawnFor.set(node, key);
    const focused = [...node.children].findIndex((child) => child.matches(":focus"));
    const items = make();
    node.replaceChildren(...items);
    items[focused]?.focus();
  }

  /** The full solution, or the same with its numbers left out. */
  #solutions() {
    const { live, words } = this.stage;
    const open = (/** @type {boolean} */ isBlank) => () => {
      live?.host.outbox.hold({ type: "fold", name: "check", open: isBlank });
      live?.host.outbox.send({ type: "fold", name: `solution ${this.stage.scene?.lab}`, open: true });
    };
    return [
      button(words.solution, once(open(false)), { class: "bh-action", title: words.solutionHelp }),
      button(words.check, once(open(true)), { title: words.checkHelp, "aria-label": words.checkMine }),
    ];
  }

  /** A pinned picture has the room that the code would take. */
  #codeSwitch() {
    const { words, code, pin } = this.stage;
    const attributes = { "aria-pressed": `${code.on && !pin.on}`, title: words.codeHelp, disabled: pin.on };
    return button(
      words.code,
      once(() => code.toggle()),
      attributes,
    );
  }

  #toggles() {
    const { words, pin, quiz } = this.stage;
    return [
      button(
        words.quiz,
        once(() => quiz.toggle()),
        { "aria-pressed": `${quiz.on}` },
      ),
      button(
        pin.on ? words.unpin : words.pin,
        once(() => pin.toggle()),
        { "aria-pressed": `${pin.on}`, title: words.pinHelp, disabled: quiz.on },
      ),
    ];
  }

  /**
   * @param {Scene} scene
   * @param {boolean} editable
   */
  #editingButtons(scene, editable) {
    const { stage } = this;
    const act = (/** @type {string} */ label) => once(() => stage.send({ type: "act", label }));
    const items = scene.actions.map((label) => button(label, act(label), { class: "bh-action" }));
    if (editable) items.push(this.#touchSwitch(), ...this.#brushes(scene));
    if (editable || scene.edited || scene.undoable) {
      items.push(button(stage.words.undo, () => stage.send({ type: "undo-points" }), { disabled: !scene.undoable }));
      items.push(button(stage.words.reset, () => stage.send({ type: "reset-points" }), { disabled: !scene.edited }));
    }
    return items;
  }

  #touchSwitch() {
    const toggle = () => {
      this.byTouch = !this.byTouch;
      node.ariaPressed = `${this.byTouch}`;
    };
    const node = button(this.stage.words.byTouch, toggle, { class: "bh-by-touch", "aria-pressed": `${this.byTouch}` });
    return node;
  }

  /** @param {Scene} scene */
  #brushes({ brushes }) {
    if (this.#brush >= brushes.length) this.#brush = 0;
    const buttons = brushes.slice(0, MOST_BRUSHES).map((brush, k) => {
      const label = `${this.stage.words.brush}: ${brush.name}`;
      const choose = () => {
        this.#brush = k;
        for (const [j, other] of buttons.entries()) other.ariaPressed = `${j === k}`;
      };
      return button(markerIcon(brush), choose, {
        title: label,
        "aria-label": label,
        "aria-pressed": `${k === this.#brush}`,
      });
    });
    return buttons;
  }
}
