// The frames of one scene. One comes with the scene, and the others are fetched when they are first wanted.
import { paintedCount } from "./canvas.js";

export class Frames {
  byStep = new Map();
  parts = new Map();
  asked = new Set();
  stop = new AbortController();

  constructor(scene, onArrival, onFailure) {
    Object.assign(this, { scene, onArrival, onFailure });
    for (const frame of scene.frames ?? [scene.frame]) this.add(frame);
  }

  add(frame) {
    for (const [key, part] of Object.entries(frame.parts)) if (!this.parts.has(key)) this.parts.set(key, part);
    const part = (key) => this.parts.get(key);
    const panels = frame.panels.map((key) => {
      const panel = { ...part(key), key };
      if (panel.kind !== "plot") return panel;
      const keys = { layout: panel.layout, traces: panel.traces };
      for (const name of ["layout", "image", "editable"]) panel[name] = part(panel[name]);
      for (const name of ["traces", "clouds"]) panel[name] = panel[name].map(part);
      panel.painted = paintedCount(panel);
      panel.plotlyKey = [keys.layout, ...keys.traces.slice(panel.painted)].join();
      return panel;
    });
    this.byStep.set(frame.step, { ...frame, panels, worked: frame.worked.map(part), workedKey: frame.worked.join() });
  }

  /** Fetch these steps, in this order. They stream in, so playing starts before the last has been worked out. */
  async load(steps) {
    const missing = [...new Set(steps)].filter((step) => !this.byStep.has(step) && !this.asked.has(step));
    if (!missing.length) return;
    for (const step of missing) this.asked.add(step);
    try {
      const response = await fetch(`/_byhand/frames/${this.scene.token}?steps=${missing}`, { signal: this.stop.signal });
      if (!response.ok) throw new Error(response.statusText);
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      let rest = "";
      for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
        const lines = (rest + chunk.value).split("\n");
        rest = lines.pop();
        for (const line of lines) this.add(JSON.parse(line));
        this.onArrival();
      }
    } catch {
      for (const step of missing) this.asked.delete(step);
      if (!this.stop.signal.aborted) this.onFailure();
    }
  }

  loadAll(from) {
    const { steps } = this.scene;
    const at = steps.indexOf(from);
    return this.load([...steps.slice(Math.max(at - 1, 0), at + 2), ...steps]);
  }
}
