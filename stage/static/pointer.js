// Clicks and drags on a plot: adding, moving and removing points, moving handles, and turning a 3-D figure.
/** @import { Editable, Handle, Message, Panel, Theme } from "./types.js" */
/** @import { Stage } from "./stage.js" */
import { axesOf } from "./canvas.js";
import { el } from "./dom.js";

/**
 * @typedef {{ stage: Stage, body: HTMLElement, graph: HTMLElement, panel: Panel, theme: Theme, grabbed: boolean,
 *   isSolid: boolean, turn: (by?: number[]) => void }} View
 * @typedef {{ x: number, y: number }} Pixel
 * @typedef {NonNullable<ReturnType<typeof axesOf>>} Axes
 * @typedef {{ handle?: Handle, point?: number, away: number, reach: number }} Hit `point` counts the editable ones
 */

const REACH = 11;
const CLICK_SLOP = 4;
const DOUBLE_CLICK = 500; // ms

/** @type {(one: Pixel, other: Pixel) => boolean} */
const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y) > CLICK_SLOP;

/**
 * A quiz's answers hold only while the picture stays as it is.
 * @param {View} view
 */
const isOpenToChange = ({ stage }) => Boolean(stage.live) && !stage.quiz.on;

/**
 * A finger may land anywhere while it scrolls, so it leaves the points alone until it is told otherwise.
 * @param {View} view
 * @param {PointerEvent} event
 * @returns {View}
 */
function reachedBy(view, { pointerType }) {
  if (pointerType !== "touch" || view.stage.tools.byTouch) return view;
  return { ...view, panel: { ...view.panel, editable: undefined } };
}

/**
 * @param {View} view
 * @param {Pixel} at
 * @param {Axes} axes
 * @returns {Hit | undefined}
 */
function nearest({ panel: { handles = [], editable }, theme }, at, axes) {
  /** @type {(x: number, y: number) => number} */
  const distance = (x, y) => Math.hypot(axes.x.pixel(x) - at.x, axes.y.pixel(y) - at.y);
  const closest = (/** @type {Hit[]} */ hits) =>
    hits.filter((hit) => hit.away <= hit.reach).sort((a, b) => a.away - b.away)[0];
  const reach = REACH * theme.zoom;
  return (
    closest(
      handles.map((handle) => ({ handle, away: distance(handle.x, handle.y), reach: handle.radius ?? reach + 3 })),
    ) ??
    closest(
      editable?.rows.map((_, point) => ({ point, away: distance(editable.x[point], editable.y[point]), reach })) ?? [],
    )
  );
}

/**
 * Where a point lands: its drawn columns, and its target where the y axis shows that.
 * @param {Editable} editable
 * @param {Pixel} at
 * @param {Axes} axes
 */
function placed({ yIs }, at, axes) {
  const [x, y] = [axes.x.value(at.x), axes.y.value(at.y)];
  return yIs === "feature" ? { at: [x, y] } : { at: [x], target: yIs === "target" ? y : undefined };
}

/**
 * What a press comes to, so far. `drag` names it, so that all of its moves are undone as one.
 * @param {View} view
 * @param {{ hit?: Hit, at: Pixel, axes: Axes, moved: boolean, removing?: boolean, drag: number }} gesture
 */
function messageFor({ panel: { editable }, stage }, { hit, at, axes, moved, removing, drag }) {
  const { sets, value = "", control = "" } = hit?.handle ?? {};
  if (sets) return moved ? null : { type: "set", settings: sets };
  if (hit?.handle) {
    const text = value.replace("{x}", `${axes.x.value(at.x)}`).replace("{y}", `${axes.y.value(at.y)}`);
    return moved ? { type: "set", settings: { [control]: text } } : null;
  }
  if (!editable) return null;
  const [type, place] = ["edit-points", placed(editable, at, axes)];
  if (hit?.point === undefined) {
    return moved || removing ? null : { type, kind: "add", ...place, target: place.target ?? stage.tools.brush };
  }
  const rows = [editable.rows[hit.point]];
  if (moved) return { type, kind: "move", rows, drag, ...place };
  return removing ? { type, kind: "remove", rows } : null;
}

/**
 * @param {View} view
 * @param {Pixel} at
 * @param {Axes} axes
 */
function workRow({ stage, panel, theme }, at, axes) {
  const place = [axes.x.value(at.x), axes.y.value(at.y)];
  const reach = [axes.x, axes.y].map((axis, i) => {
    const pixel = [at.x, at.y][i];
    return (axis.value(pixel + REACH * theme.zoom) - axis.value(pixel - REACH * theme.zoom)) / 2;
  });
  stage.working.workRow(panel, place, reach);
}

/**
 * @param {View} view
 * @param {PointerEvent} down
 */
function turnWith(view, down) {
  const finished = new AbortController();
  const until = { signal: finished.signal };
  let last = down;
  /** @param {PointerEvent} event */
  const move = (event) => {
    view.turn([event.clientX - last.clientX, event.clientY - last.clientY]);
    last = event;
  };
  down.preventDefault(); // it would select text
  window.addEventListener("pointermove", move, until);
  for (const type of ["pointerup", "pointercancel"]) window.addEventListener(type, () => finished.abort(), until);
}

/** @param {View} view */
export function listen(view) {
  const { body } = view;
  let lastClick = { x: 0, y: 0, time: -Infinity };

  /** @param {PointerEvent} event */
  function locate(event) {
    const box = view.graph.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  }

  /** @param {Event} event */
  const isOnTools = ({ target }) => target instanceof Element && target.closest(".modebar");

  /** @param {PointerEvent} down */
  function press(down) {
    const [axes, from] = [axesOf(view.graph), locate(down)];
    if (view.isSolid && !down.button) return turnWith(view, down);
    if (!isOpenToChange(view) || down.button || !axes || isOnTools(down)) return;
    const pressed = { ...reachedBy(view, down) }; // the panel changes under a drag
    const hit = nearest(pressed, from, axes);
    const drag = Date.now();
    /** @param {Pixel} at */
    const gesture = (at) => ({ hit, at, axes: axesOf(view.graph) ?? axes, moved, drag });
    if (!hit && !(axes.x.holds(from.x) && axes.y.holds(from.y))) return;
    const free = (/** @type {string} */ axis) => !hit?.handle || hit.handle.value?.includes(`{${axis}}`);
    const ghost = el("div", { class: "bh-handle bh-ghost" });
    const finished = new AbortController();
    const until = { signal: finished.signal, capture: true };
    let moved = false;
    let sent = "";
    /** @param {Message} message */
    const send = (message) => {
      if (JSON.stringify(message) !== sent) view.stage.send(message, `drag ${drag}`);
      sent = JSON.stringify(message);
    };
    if (hit) down.preventDefault(); // Plotly would start a zoom box
    view.grabbed = view.stage.isDragging = Boolean(hit);
    const finish = () => {
      finished.abort();
      ghost.remove();
      view.grabbed = view.stage.isDragging = false;
      if (hit && moved) view.stage.refresh();
    };
    /** @param {PointerEvent} event */
    const move = (event) => {
      const at = locate(event);
      moved ||= apart(at, from);
      if (!hit || !moved || hit.handle?.sets) return;
      Object.assign(ghost.style, { left: `${(free("x") ? at : from).x}px`, top: `${(free("y") ? at : from).y}px` });
      if (!ghost.isConnected) body.append(ghost);
      const message = messageFor(pressed, gesture(at));
      const outbox = view.stage.live?.host.outbox;
      if (message && (outbox?.isQuick || !outbox?.isBusy)) send(message);
    };
    /** @param {PointerEvent} event */
    const release = (event) => {
      const last = gesture(locate(event)); // while the axes still hold
      finish();
      // By the screen, since the first click's answer may have moved the plot.
      const click = { x: event.clientX, y: event.clientY, time: event.timeStamp };
      const isSecond = !moved && down.timeStamp - lastClick.time < DOUBLE_CLICK && !apart(click, lastClick);
      const removing = event.shiftKey || event.altKey || event.ctrlKey || event.metaKey;
      const message = isSecond ? null : messageFor(pressed, { ...last, removing });
      if (message) send(message);
      else if (!isSecond && !moved && !hit?.handle) workRow(view, from, axes);
      if (message && !moved) lastClick = click;
    };
    window.addEventListener("pointermove", move, until);
    window.addEventListener("pointercancel", finish, until);
    window.addEventListener("pointerup", release, until);
  }

  /** @param {PointerEvent} event */
  function hover(event) {
    const axes = !event.buttons && view.panel && axesOf(view.graph);
    if (!axes) return;
    const hit = nearest(view, locate(event), axes);
    const [{ editable }, point] = [view.panel, hit?.point];
    body.dataset.over = !hit || !isOpenToChange(view) ? "" : hit.handle?.sets ? "hotspot" : "grip";
    body.title = "";
    if (!editable || point === undefined) return;
    const at = editable.exact?.[point] ?? [editable.x[point], editable.y[point]];
    const place = at.map((value) => Number(value?.toPrecision(6)));
    body.title = `${view.stage.words.row} ${editable.rows[point] + 1}: ${place.join(", ")}`;
  }

  /**
   * A finger scrolls the page, unless it has taken hold of something.
   * @param {TouchEvent} event
   */
  function touch(event) {
    if (view.grabbed) event.preventDefault();
    if (axesOf(view.graph) && !isOnTools(event)) event.stopPropagation();
  }

  body.addEventListener("pointerdown", press, true);
  body.addEventListener("pointermove", hover);
  body.addEventListener("dblclick", () => view.turn());
  body.addEventListener("touchstart", touch, { capture: true, passive: false });
}
