// The stage as a Streamlit component: loading its parts, talking to the server, and writing the address.
import { el } from "./dom.js";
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
  const scene = JSON.parse(data);
  if (!mounted.get(parentElement)?.stage.root.isConnected) mounted.set(parentElement, connect(parentElement));
  const link = mounted.get(parentElement);
  link.unheard = link.unheard.filter((event) => event.id > scene.heard);
  Object.assign(link, { setTriggerValue, address: scene.address });
  if (scene.language) document.documentElement.lang = scene.language;
  link.stage.load(scene);
  link.writeAddress();
}

function connect(parent) {
  const path = location.pathname;
  const link = { unheard: [] };
  link.stage = new Stage(parent, (event) => {
    lastId = Math.max(lastId + 1, Date.now());
    link.unheard.push({ ...event, id: lastId });
    link.setTriggerValue("events", [...link.unheard]);
  });
  link.stage.query = () => {
    const { scene, quiz } = link.stage;
    return `?${link.address}${quiz.on ? "&quiz=1" : ""}${scene ? `&step=${link.stage.step}` : ""}`;
  };
  link.writeAddress = () => {
    const { root, player } = link.stage;
    if (!link.address || location.pathname !== path || !root.isConnected) return;
    const search = link.stage.query();
    // Browsers limit how often the address may change, so it waits while steps play or are scrubbed.
    clearTimeout(link.later);
    if (player.playing || performance.now() - link.written < 150) link.later = setTimeout(link.writeAddress, 150);
    else if (search !== location.search) {
      history.replaceState(history.state, "", path + search);
      link.written = performance.now();
    }
  };
  link.stage.onPaint = link.writeAddress;
  return link;
}
