// Draws the fields that Python describes. A field keeps its element from one page to the next, and so its focus.
/** @import { Field, Host, Words } from "./types.js" */
import { el } from "./dom.js";
import { example } from "./example.js";
import { INPUTS } from "./inputs.js";
import { isPlainClick, PARTS, put, write } from "./parts.js";
import { QuestionsView } from "./questions.js";
import { SolutionView } from "./solution.js";

/**
 * @typedef {{ host: Host, words: Words, heard: number }} Context `heard` is the last message that the fields reflect
 * @typedef {{ node: HTMLElement, update: (field: Field) => void, show?: (text: string) => void, inner?: Form }} Widget
 * @typedef {(context: Context) => Widget} Maker
 */

/** @param {Field} field */
const byKind = (field) => MAKERS[field.kind];

/** @param {Field} field */
const classesOf = ({ kind, style = "" }) =>
  [kind, ...style.split(" ").filter(Boolean)].map((name) => `bh-${name}`).join(" ");

export class Form {
  /** @type {Map<string, Widget & { name?: string }>} */
  #widgets = new Map();

  /**
   * @param {HTMLElement} node
   * @param {Context} context
   * @param {(field: Field) => Maker} [makerOf]
   */
  constructor(node, context, makerOf = byKind) {
    this.node = node;
    this.context = context;
    this.makerOf = makerOf;
  }

  /** @param {Field[]} fields */
  draw(fields) {
    const before = this.#widgets;
    this.#widgets = new Map();
    for (const field of fields) {
      const key = `${field.kind} ${field.id}`;
      const widget = before.get(key) ?? this.makerOf(field)(this.context);
      before.delete(key);
      widget.update(field);
      if (this.makerOf === byKind) put(widget.node, "class", classesOf(field));
      this.#widgets.set(key, Object.assign(widget, { name: field.name }));
    }
    for (const { node } of before.values()) node.remove();
    [...this.#widgets.values()].forEach(({ node }, i) => {
      if (this.node.children[i] !== node) this.node.insertBefore(node, this.node.children[i] ?? null);
    });
  }

  /**
   * Show a value that the visit is about to have.
   * @param {string} name
   * @param {string} text
   */
  show(name, text) {
    for (const widget of this.#widgets.values()) {
      if (widget.name === name) widget.show?.(text);
      widget.inner?.show(name, text);
    }
  }
}

/** @type {Maker} */
function group(context) {
  const inner = new Form(el("div"), context);
  /** @param {Field} field */
  const update = (field) => {
    put(inner.node, "role", field.role);
    put(inner.node, "aria-label", field.label);
    inner.draw(field.fields ?? []);
  };
  return { node: inner.node, inner, update };
}

/** @type {Maker} */
function anchor(context) {
  const node = el("a");
  const inner = new Form(node, context);
  /** @param {Field} field */
  const update = ({ link = "", label, fields, hit, title }) => {
    put(node, "href", context.host.hrefOf(link));
    put(node, "data-hit", hit);
    put(node, "title", title);
    node.onclick = (event) => {
      if (!isPlainClick(event)) return;
      event.preventDefault();
      context.host.go(link, node.closest("[data-back]")?.getAttribute("data-back"));
    };
    if (fields) inner.draw(fields);
    else write(node, label);
  };
  return { node, update };
}

/** @type {Maker} */
function fold(context) {
  const inner = new Form(el("div"), context);
  const summary = el("summary");
  const node = el("details", {}, summary, inner.node);
  let sent = 0;
  /** @param {Field} field */
  const update = (field) => {
    if (summary.textContent !== field.label) summary.textContent = field.label ?? "";
    if (context.heard >= sent && node.open !== field.on) node.open = Boolean(field.on);
    summary.onclick = () => {
      sent = context.host.outbox.send({ type: "", ...field.send, open: !node.open });
    };
    inner.draw(field.fields ?? []);
  };
  return { node, inner, update };
}

/** @type {Maker} */
function table(context) {
  /** @type {Maker} */
  const cell = () => {
    const inner = new Form(el("td"), context);
    return { node: inner.node, update: (field) => inner.draw([field]) };
  };
  /** @type {Maker} */
  const row = () => {
    const inner = new Form(el("tr"), context, () => cell);
    return { node: inner.node, update: (field) => inner.draw(field.fields ?? []) };
  };
  const head = el("tr");
  const body = new Form(el("tbody"), context, () => row);
  const node = el("div", { tabindex: 0, role: "group" }, el("table", {}, el("thead", {}, head), body.node));
  /** @param {Field} field */
  const update = (field) => {
    put(node, "aria-label", field.label);
    head.replaceChildren(...(field.header ?? []).map((name) => el("th", { scope: "col" }, name)));
    body.draw(field.fields ?? []);
  };
  return { node, update };
}

/** @type {Maker} */
const solution = (context) => new SolutionView(context, new Form(el("div"), context));

/** @type {Maker} */
const questions = (context) => new QuestionsView((node) => new Form(node, context));

/** @type {Record<string, Maker>} */
const MAKERS = { ...INPUTS, ...PARTS, group, anchor, fold, table, solution, questions, example };
