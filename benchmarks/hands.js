// A visitor's hands and a clock, inside the page. A time runs from the event to the first frame that has its result.
// biome-ignore lint/correctness/noUnusedVariables: Playwright evaluates this file and calls the function
function handsOn(/** @type {HTMLElement} */ stage) {
  const LONGEST = 3000; // ms
  const REST = 50; // ms with no paint, before the next action
  const DRAGGED_FOR = 2000; // ms
  const frame = () => new Promise(requestAnimationFrame);
  const sleep = (/** @type {number} */ time) => new Promise((done) => setTimeout(done, time));
  const all = (/** @type {string} */ selector) =>
    /** @type {HTMLInputElement[]} */ ([...stage.querySelectorAll(selector)]).filter((one) => one.checkVisibility());
  const changed = (/** @type {Element} */ input) => {
    for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
  };

  async function rest() {
    let before;
    do {
      before = stage.dataset.paints;
      await sleep(REST);
    } while (before !== stage.dataset.paints || document.querySelector("[data-asking]"));
    await sleep(17 * Math.random()); // so that actions fall anywhere between two frames
  }

  /**
   * @param {() => void} act
   * @param {() => unknown} [shown] changes once the result is there
   */
  async function timed(act, shown = () => stage.dataset.paints) {
    await rest();
    const before = shown();
    const began = performance.now();
    act();
    do await frame();
    while (shown() === before && performance.now() - began < LONGEST);
    return performance.now() - began;
  }

  /**
   * Each input is changed, and then put back.
   * @param {string} selector
   * @param {(input: HTMLInputElement) => void} change
   */
  async function each(selector, change) {
    /** @type {[string, number][]} */
    const times = [];
    for (let i = 0; i < all(selector).length; i++) {
      const input = all(selector)[i];
      const { value } = input;
      times.push([input.name || input.dataset.slider || "", await timed(() => change(input))]);
      if (input.type === "checkbox") input.click();
      else changed(Object.assign(input, { value }));
      await rest(); // before the inputs are listed again
    }
    return times;
  }

  /** @type {(target: Element, type: string, x: number, y: number) => void} */
  const pointer = (target, type, clientX, clientY) =>
    void target.dispatchEvent(new PointerEvent(type, { bubbles: true, clientX, clientY, pointerType: "mouse" }));

  /** @param {Element} element */
  function middleOf(element) {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  }

  /**
   * The first handle, or else a point that the pointer finds by sweeping over the plot.
   * @param {boolean} isHandle
   */
  function grip(isHandle) {
    const handle = stage.querySelector("[data-handle]");
    if (isHandle) return handle && { body: handle.closest(".bh-body") ?? handle, at: middleOf(handle) };
    for (const body of all(".bh-body")) {
      const [x, y] = middleOf(body);
      for (let turn = 0; turn < 300; turn++) {
        const at = [x + 0.7 * turn * Math.cos(turn), y + 0.5 * turn * Math.sin(turn)];
        pointer(body, "pointermove", at[0], at[1]);
        if (body.title) return { body, at };
      }
    }
    return null;
  }

  const OWN = ":is(.bh-aside > :last-child, .bh-bar)";
  return {
    slider: () =>
      each(`${OWN} [type=range]`, (input) => {
        input.valueAsNumber < Number(input.max) ? input.stepUp() : input.stepDown();
        changed(input);
      }),
    switch: () => each(`${OWN} [type=checkbox]`, (input) => input.click()),
    choice: () =>
      each(`:is(${OWN} select, select[name=data]):has(option + option)`, (input) => {
        const select = /** @type {HTMLSelectElement} */ (/** @type {unknown} */ (input));
        // A lab's own example may be the data that is on show already.
        do select.selectedIndex = (select.selectedIndex + 1) % select.length;
        while (select.name === "data" && !select.value);
        changed(select);
      }),

    async "opened number"() {
      const numbers = all(".bh-worked [data-at]");
      const number = numbers[numbers.length >> 1];
      if (!number) return [];
      const click = () => number.dispatchEvent(new MouseEvent("click", { bubbles: true }));
      const took = await timed(click, () => stage.querySelector(".bh-trail:popover-open"));
      number.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
      return [["", took]];
    },

    async "dropped point"() {
      const times = [];
      for (const isHandle of [true, false]) {
        await rest();
        const held = grip(isHandle);
        if (!held) continue;
        const [x, y] = held.at;
        pointer(held.body, "pointerdown", x, y);
        const took = await timed(() => pointer(held.body, "pointermove", x + 15, y + 15));
        pointer(held.body, "pointerup", x + 15, y + 15); // which sends nothing more
        times.push([isHandle ? "handle" : "point", took]);
      }
      return times;
    },

    /** @param {string} label of a preset or a view's tab */
    press: (label) =>
      timed(() =>
        all(":is(.bh-main, .bh-aside) button")
          .find((one) => one.textContent === label)
          ?.click(),
      ),

    /**
     * Pictures a second, while the pointer circles.
     * @param {boolean} isHandle
     */
    async drag(isHandle) {
      const held = grip(isHandle);
      if (!held) return null;
      const [x, y] = held.at;
      const seen = new Set();
      const began = performance.now();
      pointer(held.body, "pointerdown", x, y);
      while (performance.now() - began < DRAGGED_FOR) {
        const angle = (performance.now() - began) / 200;
        pointer(held.body, "pointermove", x + 40 * Math.sin(angle), y + 40 * (Math.cos(angle) - 1));
        await frame();
        seen.add(stage.dataset.paints);
      }
      pointer(held.body, "pointerup", x, y);
      await rest();
      return (1000 * (seen.size - 1)) / DRAGGED_FOR;
    },
  };
}
