// The row under the player: editing the points, the lab's own buttons, notes on the data, and the modes.
import { button, el } from "./dom.js";
import { markerIcon } from "./marks.js";
import { shareMenu } from "./share.js";

export class Tools {
  node = el("div", { class: "bh-tools" });
  chosen = 0;

  constructor(stage) {
    this.stage = stage;
  }

  /** The class of a point that a click adds. */
  get brush() {
    return this.stage.scene.brushes.length ? this.chosen : undefined;
  }

  show(frame) {
    const { scene, words, live, pin, quiz } = this.stage;
    const editable = live && frame.panels.some((panel) => panel.editable);
    const key = JSON.stringify([editable, scene.brushes, scene.edited, scene.actions, scene.notes, words.undo, pin.on, quiz.on]);
    if (key === this.key) return;
    this.key = key;
    const send = (event) => () => this.stage.send(event);
    const items = live ? scene.actions.map((label) => button(label, send({ type: "action", label }), { class: "bh-action" })) : [];
    if (editable) items.push(...this.brushes());
    if (live && (editable || scene.edited)) {
      for (const type of ["undo", "reset"]) items.push(button(words[type], send({ type }), { disabled: !scene.edited }));
    }
    const notes = [...scene.notes, editable && words.editing].filter(Boolean).join(" ");
    const toggle = (label, part, more) => button(label, () => part.toggle(), { "aria-pressed": `${part.on}`, ...more });
    const modes = scene.lab ? [toggle(words.quiz, quiz), toggle(pin.on ? words.unpin : words.pin, pin, { title: words.pinHelp })] : [];
    const focused = [...this.node.children].indexOf(document.activeElement);
    this.node.replaceChildren(...items, el("p", { class: "bh-notes" }, notes), ...modes, ...shareMenu(this.stage));
    this.node.children[focused]?.focus();
  }

  brushes() {
    const { scene, words } = this.stage;
    if (this.chosen >= scene.brushes.length) this.chosen = 0;
    const buttons = scene.brushes.slice(0, 10).map((brush, k) => {
      const label = `${words.brush}: ${brush.name}`;
      const choose = () => {
        this.chosen = k;
        buttons.forEach((other, j) => (other.ariaPressed = j === k));
      };
      return button(markerIcon(brush), choose, { title: label, "aria-label": label, "aria-pressed": `${k === this.chosen}` });
    });
    return buttons;
  }
}
