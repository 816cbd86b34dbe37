// The page's sliders do not rerun it. The stage watches them, and asks the server for the scene at their new positions.

const LIVE = 150; // ms: the picture follows a drag if it comes this soon, and otherwise waits for the release
const PATIENCE = 1000; // ms: after this, a newer position does not wait for the answer to an older one

export class Sliders {
  waiting = {};
  took = 0;

  /** `show` takes the server's answer, and `rerun` has Streamlit draw the whole page. */
  constructor(stage, show, rerun) {
    Object.assign(this, { stage, show, rerun });
    const { signal } = stage.closed;
    const watch = new MutationObserver((changes) => changes.some(({ target }) => target === document.activeElement) && this.moved());
    watch.observe(document.body, { subtree: true, attributeFilter: ["value"] });
    signal.addEventListener("abort", () => watch.disconnect());
    const on = (type, listener) => document.addEventListener(type, listener, { signal, capture: true });
    on("pointerdown", ({ target }) => (this.held = this.holderOf(target)));
    for (const type of ["pointerup", "pointercancel"]) on(type, () => this.released(this.held));
    on("keyup", ({ target }) => this.released(this.holderOf(target)));
  }

  holderOf(node) {
    return this.page?.names.map((name) => node.closest?.(`.st-key-${name}`)).find(Boolean);
  }

  /** Only the slider in focus counts: the others change when the server sets them. */
  moved() {
    const input = document.activeElement;
    const name = this.page?.names.find((one) => input.matches(`.st-key-${one} input[type=range]`));
    if (!name) return;
    this.waiting[name] = input.value;
    this.ask();
  }

  released(holder) {
    this.held = null;
    // Should a later Streamlit build its sliders differently, a rerun still carries their values.
    if (holder && !holder.querySelector("input[type=range]")) setTimeout(this.rerun, 100);
    this.ask();
  }

  async ask() {
    if (this.held && this.took > LIVE) return;
    if (this.asking && performance.now() - this.asking.began < PATIENCE) return;
    const [positions, { stage }] = [this.waiting, this];
    if (!Object.keys(positions).length) {
      if (!this.stale || this.held || this.asking) return;
      this.stale = false;
      return this.rerun();
    }
    const asking = { began: performance.now() };
    Object.assign(this, { asking, waiting: {} });
    stage.root.dataset.asking = "";
    const query = new URLSearchParams({ ...positions, lab: this.page.lab, step: stage.chosen ?? "" });
    const answer = fetch(`/_byhand/slide/${this.page.visitor}?${query}`, { method: "POST" });
    const impatient = setTimeout(() => this.ask(), PATIENCE + 10);
    const scene = await answer.then((response) => response.json()).catch(() => null);
    clearTimeout(impatient);
    if (this.asking !== asking || stage.closed.signal.aborted) return;
    this.stale ||= !scene || scene.rerun; // more than the stage has changed, or the page must say what went wrong
    if (scene) this.show(scene);
    delete stage.root.dataset.asking;
    Object.assign(this, { asking: null, took: performance.now() - asking.began });
    this.ask();
  }
}
