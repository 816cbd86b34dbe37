// The Share menu: the link, the downloads, and adding the step on show to a lesson.
import { button, el } from "./dom.js";
import { pngOf, svgOf } from "./picture.js";

const download = (href, name) => el("a", { href, download: name }).click();

/** The button and its menu. */
export function shareMenu(stage) {
  const { words } = stage;
  const status = el("p", { role: "status" });
  const item = (name, action) => button(words[name], action);
  const picture = (name, make) =>
    item(name, async () => download(URL.createObjectURL(await make(stage)), `${stage.scene.lab || "picture"}.${name}`));
  const exported = (name) => item(name, () => download(`/_byhand/export/${stage.scene.token}/${name}?step=${stage.step}`, ""));

  function copyLink() {
    const box = el("input", { value: location.origin + location.pathname + stage.query(), readonly: "", "aria-label": words.link });
    status.replaceChildren(box, `${words.copied} ${stage.scene.private ? words.private : ""}`);
    box.select();
    // navigator.clipboard does not exist on a classroom's plain http address.
    document.execCommand("copy");
  }

  function addToLesson() {
    stage.send({ type: "lesson", shown: stage.step });
    status.textContent = words.added;
  }

  const items = [picture("png", pngOf), picture("svg", svgOf)];
  if (stage.live && stage.scene.token) {
    items.unshift(item("link", copyLink), exported("json"), item("lesson", addToLesson));
    items.push(exported("csv"), exported("html"), el("p", {}, words.contains));
  }
  const menu = el("div", { class: "bh-menu", popover: "" }, status, items);
  const opener = button(words.share, () => {
    const box = opener.getBoundingClientRect();
    Object.assign(menu.style, { right: `${innerWidth - box.right}px`, bottom: `${innerHeight - box.top + 4}px` });
    status.replaceChildren();
  });
  opener.popoverTargetElement = menu;
  return [opener, menu];
}
