// What an offline page keeps compressed: Plotly and its scenes. stage/offline.py packs them.
/** @import { Light, Scene } from "./types.js" */
import { el } from "./dom.js";
import { FONT } from "./theme.js";

/**
 * Scripts, unlike requests, may read a file beside a page that is itself opened as a file.
 * @param {string} src
 * @returns {Promise<HTMLScriptElement>}
 */
function run(src) {
  const script = el("script", { src });
  const ran = new Promise((resolve, reject) =>
    Object.assign(script, { onload: () => resolve(script), onerror: reject }),
  );
  document.head.append(script);
  return ran.finally(() => script.remove());
}

/** @param {string} name an element's id, or else a script's address */
async function unpacked(name) {
  const letters = atob(document.getElementById(name)?.textContent ?? (await run(name)).dataset.parcel ?? "");
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

/** @type {Promise<unknown> | null} */
let plotly = null;

/**
 * Once, unless that fails.
 * @param {string} name
 */
export function loadPlotly(name) {
  const load = async () => {
    const source = await (await unpacked(name)).blob();
    const url = URL.createObjectURL(new Blob([source], { type: "text/javascript;charset=utf-8" }));
    await run(url).finally(() => URL.revokeObjectURL(url));
    await document.fonts.load(`1em ${FONT}`).catch(() => {}); // a canvas's labels are not painted again when it comes
  };
  plotly ??= load().catch((error) => {
    plotly = null;
    throw error;
  });
  return plotly;
}

/**
 * @param {string} name
 * @returns {Promise<Scene>}
 */
export async function loadScene(name) {
  const scene = await (await unpacked(name)).json();
  const pinned = scene.pinned && { ...lit(scene.pinned), token: `${name} pinned` };
  return { ...lit(scene), token: name, view: name, pinned };
}

/**
 * An opened number comes with places in the scene's `lights`.
 * @param {Scene & { lights?: Light[] }} scene
 */
function lit({ lights = [], ...scene }) {
  for (const opened of scene.frames.flatMap((frame) => Object.values(frame.opened ?? {}))) {
    opened.lights = opened.lights.map((place) => lights[Number(place)]);
  }
  return scene;
}
