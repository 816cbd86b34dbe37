// The Share menu: the link, the downloads, and adding the step on show to a lesson or an assignment.
/** @import { Stage } from "./stage.js" */
import { button, el } from "./dom.js";
import { copy, once, save } from "./parts.js";
import { pngOf, svgOf } from "./picture.js";

const MARGIN = 6; // px between the menu and the screen's edge

/**
 * The button and its menu.
 * @param {Stage} stage
 */
export function shareMenu(stage) {
  const { words, live } = stage;
  const status = el("p", { role: "status" });
  /** @type {(name: string, action: () => unknown) => HTMLElement} */
  const item = (name, action) => button(words[name], once(action));
  /** @type {(name: string, make: typeof pngOf) => HTMLElement} */
  const picture = (name, make) =>
    item(name, async () => save(await make(stage), `${stage.scene?.lab || "picture"}.${name}`));
  const exported = (/** @type {string} */ name) => item(name, () => live?.host.download(name));

  function copyLink() {
    const value = live?.link() ?? "";
    const box = el("input", { value, readonly: "", "aria-label": words.link });
    status.replaceChildren(box, `${words.copied} ${stage.scene?.private ? words.private : ""}`);
    box.select();
    copy(value);
  }

  async function copyCell() {
    if (!live) return;
    const { outbox } = live.host;
    outbox.hold({ type: "fold", name: "cell", open: true });
    await outbox.refresh();
    const { source = "", remark = "" } = live.host.page?.cell ?? {};
    outbox.hold({ type: "fold", name: "cell", open: false });
    if (!source) return status.replaceChildren(remark);
    const box = el("textarea", { readonly: "", rows: 5, wrap: "off", "aria-label": words.cell }, source);
    status.replaceChildren(box, `${words.cellCopied} ${remark}`);
    box.select();
    copy(source);
  }

  function addToLesson() {
    stage.send({ type: "add-page" });
    status.textContent = words.added;
  }

  async function addToAssignment() {
    if (!live) return;
    const { host } = live;
    const count = () => host.page?.drafts.assignment.numbers.length;
    const before = count();
    status.replaceChildren();
    stage.send({ type: "add-shown" });
    await host.outbox.refresh();
    const open = button(words.toAssignment, () => host.go("/assignments"), { class: "bh-link" });
    if (count() === before)
      menu.hidePopover(); // the page says why
    else status.replaceChildren(`${words.assigned} `, open);
  }

  const items = [picture("png", pngOf), picture("svg", svgOf)];
  if (live) {
    const inCell = live.host.page?.inCell;
    const collecting = inCell ? [] : [item("lesson", addToLesson), item("assign", addToAssignment)];
    items.unshift(...(inCell ? [] : [item("link", copyLink)]), item("cell", copyCell), exported("json"), ...collecting);
    items.push(exported("csv"), exported("html"), el("p", {}, words.contains));
  }
  const menu = el("div", { class: "bh-menu", popover: "" });
  const opener = button(words.share, () => {
    const box = opener.getBoundingClientRect();
    const isAbove = box.top > innerHeight - box.bottom;
    const room = (isAbove ? box.top : innerHeight - box.bottom) - 2 * MARGIN;
    // The status grows the menu away from the button, so that no item moves under the pointer.
    menu.replaceChildren(...(isAbove ? [status, ...items] : [...items, status]));
    Object.assign(menu.style, {
      right: `clamp(${MARGIN}px, ${innerWidth - box.right}px, 100vw - var(--menu-width) - ${MARGIN}px)`,
      top: isAbove ? "auto" : `${box.bottom + MARGIN}px`,
      bottom: isAbove ? `${innerHeight - box.top + MARGIN}px` : "auto",
      maxHeight: `${room}px`,
    });
    status.replaceChildren();
  });
  opener.popoverTargetElement = menu;
  // It is fixed to the window, and would float over whatever is scrolled under it.
  const leave = (/** @type {Event} */ event) => event.composedPath().includes(menu) || menu.hidePopover();
  menu.ontoggle = ({ newState }) => {
    if (newState === "open") addEventListener("wheel", leave, { capture: true, passive: true });
    else removeEventListener("wheel", leave, true);
  };
  return [opener, menu];
}
