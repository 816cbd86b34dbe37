// The stage inside Streamlit: what each kind of component draws, and when Streamlit must draw its own share again.
/** @import { Field, Page, Scene, Words } from "./types.js" */
import { Address, currentPath, go } from "./address.js";
import { el } from "./dom.js";
import { Form } from "./form.js";
import { LabPage } from "./page.js";
import { isPlainClick, put } from "./parts.js";
import { Search } from "./search.js";
import { followTheme, Stage } from "./stage.js";
import { Tab } from "./tab.js";

/**
 * @typedef {object} Told what ui/mounting.py sends, each kind with its own share
 * @property {"tab" | "lab" | "form" | "picture"} kind
 * @property {boolean} known whether Streamlit has found this tab's visit
 * @property {string} path of the page that Streamlit has drawn
 * @property {Field[]} fields
 * @property {number} heard
 * @property {Words} words
 * @property {Scene} scene
 * @property {number} height
 * @typedef {{ parentElement: HTMLElement, data: string, setStateValue: (name: string, value: unknown) => void }} Component
 */

const LEAVING = 1500; // ms for Streamlit to follow one of its links
const CONNECTION = "data-test-connection-state";
const AFTER_PAINT = 400; // ms

/** @type {(tag: "script" | "link", attributes: Record<string, string>) => Promise<unknown>} */
const attach = (tag, attributes) =>
  new Promise((onload, onerror) => document.head.append(el(tag, { ...attributes, onload, onerror })));
const beside = (/** @type {string} */ name) => new URL(name, import.meta.url).href;
const styled = Promise.all(
  ["form.css", "stage.css", "solution.css", "blanks.css", "code.css", "guide.css", "font.css"].map((name) =>
    attach("link", { rel: "stylesheet", href: beside(name) }),
  ),
);
/** @type {Promise<unknown> | undefined} */
let plotly;
export const loadPlotly = () => (plotly ??= attach("script", { src: beside("plotly.min.js") }));

/** @type {LabPage | null} */
let lab = null;
/** @type {Component | null} */
let streamlit = null;
/** What Streamlit's share of the page was last drawn for. */
let drawnFor = { key: "", language: "", serial: 0 };
let drawnPath = "";
let leavingUntil = 0;
let redrawing = 0;
const waiting = document.body.appendChild(el("div", { class: "bh-waiting" }));

const tab = new Tab({ greeted, show, busy }, loadPlotly);
const address = new Address(tab.outbox);
const search = styled.then(() => new Search(document.body, tab));
tab.outbox.refresh();

addEventListener("popstate", arrive);
document.addEventListener("visibilitychange", () => document.hidden || tab.outbox.refresh());
// Streamlit says only here that it has lost its connection or found it again, and it runs nothing then.
new MutationObserver(() => streamlit && checkVisit()).observe(document.body, {
  subtree: true,
  attributeFilter: [CONNECTION],
});
// A rerun between a click on one of Streamlit's links and its answer would ask for the old page again.
addEventListener("click", onLink, true);

// Streamlit follows a link of ours, or Back, in the same way.
addEventListener("popstate", () => currentPath() === drawnPath || leave());

/** @param {MouseEvent} event */
function onLink(event) {
  const link = event.target instanceof Element && event.target.closest(".stApp a[href]:not(.bh-anchor)");
  if (!(link instanceof HTMLAnchorElement)) return;
  // Streamlit would drop the query and tell nobody, and on a page of the guide the query says what is shown.
  const isBackToTheTop = link.pathname === location.pathname && link.hash === "" && document.querySelector(".bh-guide");
  if (!isBackToTheTop) leave();
  else if (isPlainClick(event)) go(`/${currentPath()}`);
}

function leave() {
  leavingUntil = performance.now() + LEAVING;
}

function arrive() {
  if (!tab.mustGreet) address.notice();
  tab.outbox.flush();
}

/** @param {string} path where a lesson that the server was started with begins */
function greeted(path) {
  if (path && !new URLSearchParams(location.search).has("lab")) address.adopt();
  else address.notice(true);
}

/**
 * @param {Page} page
 * @param {boolean} changed
 */
function show(page, changed) {
  put(document.documentElement, "lang", page.language);
  if (streamlit) search.then((box) => box.label(page.words));
  const place = address.place(page);
  if (place === "elsewhere" && streamlit) {
    return go(`/${page.path}`);
  }
  if (place !== "here") return;
  put(document.documentElement, "data-projector", page.projector || undefined);
  if (page.regions && lab?.root.isConnected) lab.show(page);
  if (!page.regions) address.write(page, () => page.address ?? "");
  const isNews = tab.key !== drawnFor.key || page.language !== drawnFor.language;
  if (isNews || (changed && !page.regions)) redraw(page.regions && !drawnFor.key ? AFTER_PAINT : 0);
}

function busy() {
  put(waiting, "data-asking", tab.isBusy || redrawing > 0 || undefined);
}

/** Have Streamlit run its script again. */
function redraw(delay = 0) {
  clearTimeout(redrawing);
  redrawing = setTimeout(
    () => {
      redrawing = 0;
      if (streamlit && tab.page) {
        drawnFor = { key: tab.key, language: tab.page.language, serial: drawnFor.serial + 1 };
        streamlit.setStateValue("visit", drawnFor);
      }
      busy();
    },
    Math.max(delay, leavingUntil - performance.now()),
  );
  busy();
}

/** @type {WeakMap<HTMLElement, { root: HTMLElement, draw: (told: Told) => void }>} */
const mounted = new WeakMap();

const KINDS = {
  /** @param {HTMLElement} parent */
  lab(parent) {
    const made = new LabPage(parent, tab, () => made.page && address.write(made.page, () => made.query()));
    lab = made;
    return { root: made.root, draw: () => tab.page && show(tab.page, false) };
  },
  /** @param {HTMLElement} parent */
  form(parent) {
    const form = new Form(parent.appendChild(el("div", { class: "bh-form" })), { host: tab, words: {}, heard: 0 });
    followTheme(form.node);
    /** @param {Told} told */
    const draw = ({ fields, words, heard }) => {
      Object.assign(form.context, { words, heard });
      form.draw(fields);
    };
    return { root: form.node, draw };
  },
  /** @param {HTMLElement} parent */
  picture(parent) {
    const stage = new Stage(parent.appendChild(el("div", { "data-stage": "", class: "bh-picture" })));
    stage.root.append(stage.node);
    /** @param {Told} told */
    const draw = ({ scene, height }) => {
      stage.root.style.setProperty("--height", `${height}px`);
      stage.load(scene);
    };
    return { root: stage.root, draw };
  },
};

/**
 * Streamlit has run its script, perhaps for another page.
 * @param {Component} component
 * @param {Told} told
 */
function follow(component, { known, path }) {
  const isFirst = !streamlit;
  streamlit = component;
  drawnPath = path;
  leavingUntil = 0;
  if (redrawing) redraw();
  arrive();
  if (!isFirst && !known) checkVisit();
  else if (tab.page) show(tab.page, false);
}

/** The server may have been restarted, or have let the visit go. */
function checkVisit() {
  drawnFor = { ...drawnFor, key: "" };
  tab.outbox.refresh();
}

/** @param {Component} component */
export async function mount(component) {
  const { parentElement: parent, data } = component;
  /** @type {Told} */
  const told = JSON.parse(data);
  if (told.kind === "tab") return follow(component, told);
  await (told.kind === "form" ? styled : Promise.all([styled, loadPlotly()]));
  if (!parent.isConnected) return;
  let part = mounted.get(parent);
  if (!part?.root.isConnected) part = KINDS[told.kind](parent);
  mounted.set(parent, part);
  if (told.kind === "lab") arrive();
  part.draw(told);
}
