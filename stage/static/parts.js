// The fields that hold no value: text, buttons and the upload.
/** @import { Field } from "./types.js" */
/** @import { Maker } from "./form.js" */
import { button, el } from "./dom.js";

/**
 * Set an attribute, or remove it for nothing. One that is right already is left alone, which spares a restyle.
 * @param {Element} node
 * @param {string} name
 * @param {string | number | boolean | undefined} value
 */
export function put(node, name, value) {
  const text = value === undefined || value === "" ? null : String(value);
  if (node.getAttribute(name) === text) return;
  if (text === null) node.removeAttribute(name);
  else node.setAttribute(name, text);
}

/**
 * @param {Element} node
 * @param {string} [text]
 */
export function write(node, text = "") {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * A click's listener that takes a double click for one click. The second might land on whatever has moved under it.
 * @param {() => unknown} act
 */
export const once = (act) => (/** @type {MouseEvent} */ event) => event.detail > 1 || act();

/**
 * With a key held, a click on a link is the browser's to follow.
 * @param {MouseEvent} event
 */
export const isPlainClick = (event) => !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);

/** @param {string} text */
export function copy(text) {
  // navigator.clipboard does not exist on a classroom's plain http address.
  const put = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", put);
  document.execCommand("copy");
  document.removeEventListener("copy", put);
}

/**
 * @param {Blob} content
 * @param {string} name
 */
export function save(content, name) {
  const href = URL.createObjectURL(content);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {Maker} */
function note() {
  const node = el("p");
  /** @param {Field} field */
  const update = (field) => {
    write(node, field.label);
    put(node, "role", field.role);
    put(node, "aria-level", field.role === "heading" ? (field.level ?? 1) : undefined);
  };
  return { node, update };
}

/**
 * For markup that Python has made from our own text, with users' text escaped.
 * @param {HTMLElement} node
 */
function markedUp(node) {
  let shown = "";
  return (/** @type {Field} */ field) => {
    if (shown !== field.value) node.innerHTML = shown = String(field.value);
  };
}

/** @type {Maker} */
function html() {
  const node = el("div");
  return { node, update: markedUp(node) };
}

/** @type {Maker} */
function code(context) {
  const source = el("code");
  const fill = markedUp(source);
  const copier = button("", () => copy(source.textContent ?? ""));
  /** @param {Field} field */
  const update = (field) => {
    write(copier, context.words.copy);
    fill(field);
  };
  return { node: el("div", {}, copier, el("pre", { tabindex: 0 }, source)), update };
}

/** @type {Maker} */
function image({ host }) {
  const node = el("img", { alt: "", decoding: "async" });
  return { node, update: (field) => put(node, "src", host.hrefOf(field.link ?? "")) };
}

/** @type {Maker} */
function bars() {
  const node = el("div", { "aria-hidden": "true" });
  /** @param {Field} field */
  const update = (field) => {
    const counts = /** @type {number[]} */ (field.value);
    node.replaceChildren(...counts.map((n) => el("i", { style: `height: ${(100 * n) / Math.max(1, ...counts)}%` })));
  };
  return { node, update };
}

/** @type {Maker} */
function pushButton({ host }) {
  const node = el("button", { type: "button" });
  /** @param {Field} field */
  const update = (field) => {
    const act = () => {
      if (field.confirm && !confirm(field.confirm)) return;
      if (field.download) host.download(field.download);
      else if (field.makes) host.make(field.makes);
      else if (field.prints) node.dispatchEvent(new Event("print", { bubbles: true }));
      else if (field.send) host.outbox.send(field.send);
    };
    node.onclick = field.repeats ? act : (event) => void once(act)(event);
    write(node, field.label);
    put(node, "role", field.role);
    put(node, field.role === "tab" ? "aria-selected" : "aria-pressed", field.on);
    put(node, "aria-label", field.title);
    put(node, "title", field.title);
    put(node, "disabled", field.disabled || undefined);
  };
  return { node, update };
}

/** @type {Maker} */
function upload({ host }) {
  const input = el("input", { type: "file" });
  const label = el("span");
  /** @param {Field} field */
  const update = (field) => {
    write(label, field.label);
    input.onchange = () => {
      const [file] = input.files ?? [];
      if (file) host.upload(file, field.purpose ?? "");
      input.value = ""; // so that the same file can be chosen again
    };
  };
  return { node: el("label", {}, label, input), update };
}

/** @type {Record<string, Maker>} */
export const PARTS = { note, html, preview: html, code, image, bars, button: pushButton, upload };
