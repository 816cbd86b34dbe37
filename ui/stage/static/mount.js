// The stage as a Streamlit component: loading its parts, talking to the server, and writing the address.
import { el } from "./dom.js";
import { Sliders } from "./sliders.js";
import { Stage } from "./stage.js";

const attach = (tag, attributes) =>
  new Promise((onload, onerror) => document.head.append(el(tag, { ...attributes, onload, onerror })));
const ready = Promise.all([
  attach("script", { src: "/_byhand/plotly.min.js" }),
  attach("link", { rel: "stylesheet", href: "/_byhand/stage.css" }),
  attach("link", { rel: "stylesheet", href: "/_byhand/font.css" }),
]);

const mounted = new WeakMap();
let lastId = 0;

export async function mount({ parentElement, data, setTriggerValue }) {
  await ready;
  if (!mounted.get(parentElement)?.stage.root.isConnected) mounted.set(parentElement, connect(parentElement));
  const link = mounted.get(parentElement);
  link.setTriggerValue = setTriggerValue;
  if (data === link.data) return; // Streamlit may mount it again, when a slider has brought a newer scene
  link.data = data;
  const scene = JSON.parse(data);
  link.sliders.begin(scene.sliders);
  link.show(scene);
}

function connect(parent) {
  const path = location.pathname;
  const link = { unheard: [] };
  link.stage = new Stage(parent, (event) => {
    lastId = Math.max(lastId + 1, Date.now());
    link.unheard.push({ ...event, id: lastId });
    link.setTriggerValue("events", [...link.unheard]);
  });
  link.show = (scene) => {
    link.unheard = link.unheard.filter((event) => event.id > scene.heard);
    link.address = scene.address;
    const page = document.documentElement;
    if (scene.language && page.lang !== scene.language) page.lang = scene.language; // setting it restyles the whole page
    link.stage.load(scene);
    link.writeAddress();
  };
  link.sliders = new Sliders(link.stage, link.show, () => link.stage.send({ type: "rerun" }));
  link.stage.query = () => {
    const { scene, quiz } = link.stage;
    return `?${link.address}${quiz.on ? "&quiz=1" : ""}${scene ? `&step=${link.stage.step}` : ""}`;
  };
  // It waits for a pause: a write costs a paint 5 ms, and browsers limit how often the address may change.
  link.writeAddress = () => {
    clearTimeout(link.later);
    link.later = setTimeout(() => {
      if (!link.address || location.pathname !== path || !link.stage.root.isConnected) return;
      if (link.stage.query() !== location.search) history.replaceState(history.state, "", path + link.stage.query());
    }, 60);
  };
  link.stage.onPaint = link.writeAddress;
  return link;
}
