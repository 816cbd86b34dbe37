// The page's sliders do not rerun it. The stage watches them, and asks the server for the scene at their new positions.
// Each rerun takes their values too, and begins a new round. The server refuses positions from an earlier one.

const LIVE = 150; // ms: the picture follows a drag if it comes this soon, and otherwise waits for the release
const PATIENCE = 1000; // ms: after this, a newer position does not wait for the answer to an older one
const SETTLING = 150; // ms: for Streamlit to show the values that a rerun has set

const inputOf = (name) => document.querySelector(`.st-key-${name} input[type=range]`);
// A value from a link may lie between two steps, and then the slider stands at the nearer.
const isOff = (input, position) => input && Math.abs(input.value - position) > 0.501 * input.step;

export class Sliders {
  waiting = new Set();
  touched = new Set();
  took = 0;

  /** `show` takes the server's answer, and `rerun` has Streamlit draw the whole page. */
  constructor(stage, show, rerun) {
    Object.assign(this, { stage, show, rerun });
    const { signal } = stage.closed;
    const watch = new MutationObserver((changes) => {
      // A slider that is not in the visitor's hand changes because the server has set it.
      for (const { target } of changes) if ([this.held, this.keyed].includes(this.nameOf(target))) this.moved(this.nameOf(target));
    });
    watch.observe(document.body, { subtree: true, attributeFilter: ["value"] });
    signal.addEventListener("abort", () => watch.disconnect());
    const on = (type, listener) => document.addEventListener(type, listener, { signal, capture: true });
    on("pointerdown", ({ target }) => {
      this.held = this.nameOf(target);
      if (!this.held && this.waiting.size) this.ask(0); // the click may lead to another page, which gets no values
    });
    for (const type of ["pointerup", "pointercancel"]) on(type, () => this.released(this.held));
    for (const type of ["keydown", "input"]) on(type, ({ target }) => (this.keyed = this.nameOf(target)));
    on("keyup", () => this.released(this.keyed));
  }

  /** After a rerun. It may have missed the latest moves, or have set those sliders itself. */
  begin(page) {
    if (page?.round === this.page?.round && page?.visitor === this.page?.visitor) return;
    Object.assign(this, { page, asking: null, stale: false });
    this.waiting.clear();
    delete this.stage.root.dataset.asking;
    setTimeout(() => {
      if (this.page !== page || !page) return;
      const unsure = new Set([...this.touched, this.nameOf(document.activeElement)]);
      this.touched.clear();
      for (const name of unsure) if (name in page.positions && isOff(inputOf(name), page.positions[name])) this.moved(name);
    }, SETTLING);
  }

  nameOf(node) {
    return Object.keys(this.page?.positions ?? {}).find((name) => node?.closest?.(`.st-key-${name}`));
  }

  moved(name) {
    if (!name || !inputOf(name)) return;
    this.waiting.add(name);
    this.touched.add(name);
    this.ask();
  }

  released(name) {
    this.held = this.keyed = null;
    // Should a later Streamlit build its sliders differently, a rerun still carries their values.
    if (name && !document.querySelector(`.st-key-${name} input`)) setTimeout(this.rerun, 100);
    this.ask();
  }

  async ask(patience = PATIENCE) {
    if (this.held && this.took > LIVE) return;
    if (this.asking && performance.now() - this.asking.began < patience) return;
    if (!this.waiting.size) {
      if (!this.stale || this.held || this.asking) return;
      this.stale = false;
      return this.rerun();
    }
    const { stage, page } = this;
    const query = new URLSearchParams([...this.waiting].map((name) => [name, inputOf(name)?.value]));
    query.set("step", stage.chosen ?? "");
    const asking = (this.asking = { began: performance.now() });
    this.waiting.clear();
    stage.root.dataset.asking = "";
    const impatient = setTimeout(() => this.ask(), PATIENCE + 10);
    const response = await fetch(`/_byhand/slide/${page.visitor}/${page.round}?${query}`, { method: "POST" }).catch(() => null);
    const scene = response?.ok && (await response.json().catch(() => null));
    clearTimeout(impatient);
    if (this.asking !== asking || stage.closed.signal.aborted) return;
    // More than the stage has changed, or the page must say what went wrong. With 409, a rerun is under way already.
    this.stale ||= scene ? scene.rerun : response?.status !== 409;
    if (scene) this.show(scene);
    delete stage.root.dataset.asking;
    Object.assign(this, { asking: null, took: performance.now() - asking.began });
    this.ask();
  }
}
