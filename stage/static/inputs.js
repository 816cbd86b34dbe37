// The fields that show a value. An input has none of its own: it shows the page's, or else a message on its way.
/** @import { Field } from "./types.js" */
/** @import { Context, Maker } from "./form.js" */
import { button, el } from "./dom.js";
import { once, put, write } from "./parts.js";

const TYPING_PAUSE = 900; // ms: prose and matrices are seldom ended with Enter
const LIVE_PAUSE = 200; // ms
const SHORT_LIST = 30; // columns

/** What all inputs share: the label, the fault, and the rule above. */
class Input {
  /** @type {Field} */
  field = { kind: "", id: "" };
  caption = el("span", { class: "bh-name" });
  #reason = el("span");
  #untyper = button("", () => this.#untype(), { class: "bh-link" });
  #fault = el("p", { class: "bh-fault" }, this.#reason, " ", this.#untyper);
  #sent = 0;
  #pause = 0;

  /** @param {Context} context */
  constructor(context) {
    this.context = context;
  }

  flush = () => this.context.host.outbox.flush();

  flushAfterPause() {
    clearTimeout(this.#pause);
    this.#pause = setTimeout(this.flush, this.field.live ? LIVE_PAUSE : TYPING_PAUSE);
  }

  /**
   * @param {Record<string, unknown>} parts of the message
   * @param {boolean} [replaces] whether it takes the place of this input's last message, if that still waits
   */
  hold(parts, replaces = true) {
    const { send } = this.field;
    if (send) this.#sent = this.context.host.outbox.hold({ ...send, ...parts }, replaces ? JSON.stringify(send) : "");
  }

  /** @param {Record<string, unknown>} parts */
  send(parts) {
    this.hold(parts, false);
    this.flush();
  }

  /**
   * @param {HTMLElement} node
   * @param {HTMLElement} named the element that has the value
   * @param {(field: Field) => void} fill
   * @returns {import("./form.js").Widget}
   */
  widget(node, named, fill) {
    node.append(this.#fault);
    node.onkeydown = ({ key, isComposing, target }) => {
      if (key === "Escape") this.#untype();
      // JupyterLab cancels this key, and then the browser reports no change.
      else if (key === "Enter" && !isComposing && target instanceof HTMLInputElement) this.flush();
    };
    /** @param {Field} field */
    const update = (field) => {
      this.field = field;
      write(this.caption, field.label);
      const trouble = field.fault ?? field.doubt;
      write(this.#reason, trouble);
      write(this.#untyper, field.untype && this.context.words.untype);
      this.#fault.hidden = !trouble;
      this.#untyper.hidden = !field.untype;
      put(this.caption, "title", field.help);
      put(named, "name", field.name);
      put(named, "aria-label", field.label);
      put(named, "aria-description", [trouble, field.help].filter(Boolean).join(" "));
      put(named, "aria-invalid", field.fault ? "true" : "");
      put(named, "placeholder", field.placeholder);
      if (this.context.heard >= this.#sent) fill(field);
    };
    return { node, update, show: (text) => fill({ ...this.field, value: text, at: text }) };
  }

  #untype() {
    if (this.field.untype) this.#sent = this.context.host.outbox.send(this.field.untype);
  }
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} box
 * @param {unknown} value
 */
function fillBox(box, value) {
  if (box.value !== String(value)) box.value = String(value); // or the caret would jump
}

/**
 * Each key is held, so that a download or a reload straight after it has it.
 * @param {Input} input
 */
function textBox(input) {
  const box = el("input", { type: "text", autocomplete: "off", spellcheck: "false", onchange: input.flush });
  box.oninput = () => {
    input.hold({ text: box.value });
    if (input.field.prose) input.flushAfterPause();
  };
  return box;
}

/** @type {Maker} */
function text(context) {
  const input = new Input(context);
  const box = textBox(input);
  return input.widget(el("label", {}, input.caption, box), box, (field) => fillBox(box, field.value));
}

/** @type {Maker} */
function lines(context) {
  const input = new Input(context);
  const box = el("textarea", { spellcheck: "false", wrap: "off", onchange: input.flush });
  const fit = () => put(box, "rows", Math.min(Math.max(box.value.split("\n").length, 2), 8));
  box.oninput = () => {
    input.hold({ text: box.value });
    fit();
    input.flushAfterPause();
  };
  return input.widget(el("label", {}, input.caption, box), box, (field) => {
    fillBox(box, field.value);
    fit();
  });
}

/** @type {Maker} */
function slider(context) {
  const input = new Input(context);
  const box = textBox(input);
  const range = el("input", { type: "range", onchange: input.flush });
  /** The stops that the slider was drawn with. A typed value between two adds one, until the slider leaves it. */
  let stops = input.field.stops;
  range.oninput = () => {
    box.value = range.ariaValueText = stops?.[range.valueAsNumber] ?? range.value;
    input.hold({ text: box.value });
    if (context.host.outbox.isQuick && !input.field.settles) input.flush();
  };
  return input.widget(el("div", {}, el("label", {}, input.caption, box), range), box, (field) => {
    stops = field.stops;
    const [min, max, step] = field.range ?? [0, (stops?.length ?? 1) - 1, 1];
    const attributes = {
      min,
      max,
      step,
      "aria-label": field.label,
      "aria-valuetext": field.at,
      "data-slider": field.name,
    };
    for (const [name, value] of Object.entries(attributes)) put(range, name, value);
    fillBox(range, stops ? stops.indexOf(field.at ?? "") : field.at);
    fillBox(box, field.value);
  });
}

/** @type {Maker} */
function select(context) {
  const input = new Input(context);
  const box = el("select");
  box.onchange = () => input.send({ text: box.value });
  let listed = "";
  return input.widget(el("label", {}, input.caption, box), box, ({ options = [], value }) => {
    const all = options.some(([id]) => id === value) ? options : [...options, [String(value), String(value)]];
    if (listed !== JSON.stringify(all)) box.replaceChildren(...all.map(([id, name]) => new Option(name, id)));
    listed = JSON.stringify(all);
    fillBox(box, value);
    put(box, "title", box.selectedOptions[0]?.text);
  });
}

/** @type {Maker} */
function toggle(context) {
  const input = new Input(context);
  const box = el("input", { type: "checkbox" });
  box.onchange = () => input.send({ text: box.checked ? "1" : "0" });
  return input.widget(el("label", {}, box, input.caption), box, (field) => {
    box.checked = field.value === "1";
  });
}

/** @type {Maker} */
function checks(context) {
  const input = new Input(context);
  const all = button("", () => input.send({ on: "all" }), { class: "bh-link" });
  const list = el("div", { role: "group" });
  let listed = "";
  /** @type {(field: Field, option: [string, string]) => HTMLElement} */
  const item = (field, [option, name]) => {
    const box = el("input", { type: "checkbox", name: field.name, value: option });
    box.onchange = () => input.send({ option, on: box.checked });
    const only = button(context.words.only, () => input.send({ option, on: "only" }), { class: "bh-link" });
    const from = button(context.words.fromHere, () => input.send({ option, on: "from" }), { class: "bh-link" });
    const isLong = (field.options?.length ?? 0) > SHORT_LIST;
    return el("div", {}, el("label", { title: name }, box, name), field.all && [isLong && from, only]);
  };
  return input.widget(el("div", {}, el("div", {}, input.caption, all), list), el("i"), (field) => {
    const key = JSON.stringify([field.options, field.label]);
    if (listed !== key) list.replaceChildren(...(field.options ?? []).map((option) => item(field, option)));
    listed = key;
    put(list, "aria-label", field.label);
    write(all, field.all);
    all.hidden = !field.all;
    const ticked = new Set(/** @type {string[]} */ (field.value));
    for (const box of list.querySelectorAll("input")) box.checked = ticked.has(box.value);
  });
}

/** @type {Maker} */
function grid(context) {
  const input = new Input(context);
  const head = el("tr");
  const body = el("tbody");
  const whole = el("input", { type: "hidden" });
  const boxesOf = (/** @type {Element} */ row) => [...row.querySelectorAll("input")];
  // As in a link: commas part the cells, and semicolons the rows.
  const escaped = (/** @type {string} */ cell) => cell.replace(/[%,;]/g, encodeURIComponent);
  const unescaped = (/** @type {string} */ cell) => cell.replace(/%(25|2C|3B)/g, decodeURIComponent);
  const hold = () => {
    const rows = [...body.rows].map((row) => boxesOf(row).map((box) => escaped(box.value)));
    input.hold({ text: rows.filter((cells) => cells.some(Boolean)).join(";") });
  };
  const newRow = () => {
    const boxes = (input.field.header ?? []).map((name) => el("input", { type: "text", "aria-label": name }));
    const row = el(
      "tr",
      { oninput: hold, onchange: input.flush },
      boxes.map((box) => el("td", {}, box)),
    );
    const remove = () => {
      for (const box of boxes) box.value = "";
      hold();
      input.flush();
    };
    row.append(el("td", {}, button("×", once(remove), { class: "bh-quiet", "aria-label": context.words.removeRow })));
    return row;
  };
  const table = el("table", {}, el("thead", {}, head), body);
  return input.widget(el("div", {}, input.caption, table, whole), whole, ({ header = [], value }) => {
    const rows = [...String(value).split(";").filter(Boolean), ""]; // the blank one is for adding a row
    whole.value = String(value);
    head.replaceChildren(...header.map((name) => el("th", { scope: "col" }, name)));
    while (body.rows.length > rows.length) body.deleteRow(-1);
    while (body.rows.length < rows.length) body.append(newRow());
    rows.forEach((row, i) => {
      const cells = row.split(",");
      for (const [j, box] of boxesOf(body.rows[i]).entries()) fillBox(box, unescaped(cells[j] ?? ""));
    });
  });
}

/**
 * A new case, with a box or a menu for each column. Together they are one line of CSV, as in a link.
 * @type {Maker}
 */
function newCase(context) {
  const input = new Input(context);
  const list = el("div", { role: "group" });
  const whole = el("input", { type: "hidden" });
  /** @type {(HTMLInputElement | HTMLSelectElement)[]} */
  let boxes = [];
  let listed = "";
  const quoted = (/** @type {string} */ cell) => (/[",，]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  list.oninput = () => {
    const cells = boxes.map((box) => quoted(box.value));
    input.hold({ text: cells.some(Boolean) ? cells.join(",") : "" });
    if (input.field.prose && cells.every(Boolean)) input.flushAfterPause();
  };
  list.onchange = input.flush;
  /** @param {string[] | null} levels */
  const boxFor = (levels) =>
    levels
      ? el("select", {}, ...["", ...levels].map((level) => new Option(level, level)))
      : el("input", { type: "text", autocomplete: "off", spellcheck: "false" });
  return input.widget(el("div", {}, input.caption, list, whole), whole, ({ columns = [], label, value }) => {
    const key = JSON.stringify(columns.map(({ name, levels }) => [name, levels]));
    if (listed !== key) {
      boxes = columns.map(({ levels }) => boxFor(levels));
      list.replaceChildren(
        ...columns.map(({ name }, j) => el("label", { title: name }, el("span", {}, name), boxes[j])),
      );
    }
    listed = key;
    put(list, "aria-label", label);
    whole.value = String(value);
    columns.forEach(({ name, levels, value: cell, unknown }, j) => {
      const box = boxes[j];
      if (levels && box instanceof HTMLSelectElement) {
        box.length = levels.length + 1; // an earlier unlisted value goes
        if (cell && !levels.includes(cell)) box.append(new Option(unknown ?? cell, cell));
      }
      put(box, "aria-invalid", unknown ? "true" : "");
      put(box, "aria-label", `${label}: ${name}`);
      if (box.value.trim() !== cell) box.value = cell; // a space that was just typed stays
    });
  });
}

/** @type {Record<string, Maker>} */
export const INPUTS = { text, lines, slider, select, switch: toggle, checks, grid, case: newCase };
