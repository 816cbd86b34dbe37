// What anywidget runs for a notebook's cell. It asks the kernel for the stage, which all cells of a page then share.
/** @import { Kernel, WidgetModel } from "./types.js" */

const SHARED = Symbol.for("byhand stage");
const PATIENCE = 3000; // ms before another cell's request is no longer waited for: its kernel may be gone

/**
 * @param {WidgetModel} model
 * @returns {Kernel}
 */
function kernelOf(model) {
  const waiting = new Map();
  model.on("msg:custom", (answer, buffers) => {
    waiting.get(answer.id)?.({ ...answer, buffers });
    waiting.delete(answer.id);
  });
  return (action, body) =>
    new Promise((resolve) => {
      const id = String(Math.random()); // every open tab hears every answer
      waiting.set(id, resolve);
      model.send({ id, action, body });
    });
}

/** @param {BlobPart} script */
const urlOf = (script) => URL.createObjectURL(new Blob([script], { type: "text/javascript" }));

/** @param {Kernel} ask */
async function fetchStage(ask) {
  const { names = [], buffers } = await ask("files", null);
  const unpack = (/** @type {BlobPart} */ packed) =>
    new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).blob();
  const files = new Map(
    await Promise.all(names.map(async (name, i) => /** @type {const} */ ([name, await unpack(buffers[i])]))),
  );
  /** @type {Map<string, Promise<string>>} */
  const modules = new Map();
  /** @type {(name: string) => Promise<string>} */
  const linked = (name) =>
    modules.get(name) ?? /** @type {Promise<string>} */ (modules.set(name, link(name)).get(name));
  /** A module in a blob has no folder, so it is given the addresses of those that it imports. */
  const link = async (/** @type {string} */ name) => {
    const parts = (await /** @type {Blob} */ (files.get(name)).text()).split(
      /(?<=^(?:import .*|\}) from ")\.\/(.+)(?=";$)/m,
    );
    return urlOf((await Promise.all(parts.map((part, i) => (i % 2 ? linked(part) : part)))).join(""));
  };
  /** @type {typeof import("./cell.js")} */
  const cell = await import(await linked("cell.js"));
  await cell.install(files, urlOf);
  return cell;
}

/** @param {Kernel} ask */
async function stageFrom(ask) {
  /** @type {ReturnType<typeof fetchStage> | undefined} */
  const earlier = Reflect.get(globalThis, SHARED);
  const had = earlier && (await Promise.race([earlier, new Promise((resolve) => setTimeout(resolve, PATIENCE))]));
  if (had) return earlier;
  if (Reflect.get(globalThis, SHARED) === earlier) Reflect.set(globalThis, SHARED, fetchStage(ask));
  return /** @type {ReturnType<typeof fetchStage>} */ (Reflect.get(globalThis, SHARED));
}

export default () => {
  /** @type {Promise<import("./cell.js").Line>} */
  let line;
  return {
    /** @param {{ model: WidgetModel }} widget */
    initialize({ model }) {
      const ask = kernelOf(model);
      line = stageFrom(ask).then(({ Line }) => new Line(ask, model));
    },
    /** @param {{ model: WidgetModel, el: HTMLElement }} widget */
    render({ model, el }) {
      el.innerHTML = model.get("still"); // Python has escaped the user's text
      const shown = line.then((live) => live.showIn(el));
      return () => void shown.then((remove) => remove());
    },
  };
};
