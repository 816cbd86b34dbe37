// The home page's live example: the stage by itself, on a visit of its own.
/** @import { Field, Page } from "./types.js" */
/** @import { Maker } from "./form.js" */
import { el } from "./dom.js";
import { Stage } from "./stage.js";

const AFTER_THE_PAGE = 150; // ms: compiling Plotly would hold up the text and the thumbnails
const SCROLLING = [" ", "PageUp", "PageDown"];

/** @type {Maker} */
export function example(context) {
  const root = el("div", { "data-stage": "" });
  /** @type {Stage | undefined} */
  let stage;
  let lab = "";
  let language = "";

  /** @param {Page} page */
  async function show(page) {
    await host.plotly();
    if (!root.isConnected || !page.scene) return;
    lab = page.lab ?? "";
    stage ??= new Stage(root, {
      host,
      send: (message, about) => host.outbox.send({ ...message, lab }, about),
      stepped,
      link: () => "",
    });
    if (!stage.node.isConnected) root.append(stage.node);
    stage.load({ ...page.scene, words: page.words });
  }

  function stepped() {
    if (stage?.scene) host.outbox.hold({ type: "step", lab, cue: stage.scene.view, step: stage.step }, "step");
  }

  /**
   * The page is long, so the keys that scroll it are the player's only while the example has the focus.
   * @param {KeyboardEvent} event
   */
  function keepScrolling(event) {
    if (!root.isConnected) return removeEventListener("keydown", keepScrolling, true);
    if (SCROLLING.includes(event.key) && !root.matches(":focus-within")) event.stopPropagation();
  }

  const host = context.host.example(show);
  addEventListener("keydown", keepScrolling, true);
  /** @param {Field} field */
  const update = ({ value }) => {
    if (value !== language) setTimeout(() => host.outbox.refresh(), AFTER_THE_PAGE);
    language = String(value);
  };
  return { node: el("div", {}, root), update };
}
