// Clicks and drags on a plot: adding, moving and removing points, and moving handles.
import { axesOf } from "./canvas.js";
import { el } from "./dom.js";

const REACH = 11;
const CLICK_SLOP = 4;

export function listen(view) {
  const { body } = view;
  const locate = (event) => {
    const box = body.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  };

  function nearest(at, axes) {
    const distance = (x, y) => Math.hypot(axes.x.pixel(x) - at.x, axes.y.pixel(y) - at.y);
    const closest = (items) => items.filter((item) => item.away <= item.reach).sort((a, b) => a.away - b.away)[0];
    const { handles, editable } = view.panel;
    const reach = REACH * view.theme.zoom;
    return (
      closest(handles.map((handle) => ({ handle, away: distance(handle.x, handle.y), reach: handle.radius ?? reach + 3 }))) ??
      closest((editable?.rows ?? []).map((row, i) => ({ row, i, away: distance(editable.x[i], editable.y[i]), reach })))
    );
  }

  /** Where a point lands: its drawn columns, and its target where the y axis shows that. */
  function placed(at, axes) {
    const [x, y, { yIs }] = [axes.x.value(at.x), axes.y.value(at.y), view.panel.editable];
    return yIs === "feature" ? { at: [x, y] } : { at: [x], target: yIs === "target" ? y : undefined };
  }

  function drop(hit, at, axes, moved, event) {
    const { handle } = hit ?? {};
    if (handle?.sets) return moved || view.stage.send({ type: "set", settings: handle.sets });
    if (handle) {
      const text = handle.value.replace("{x}", axes.x.value(at.x)).replace("{y}", axes.y.value(at.y));
      return moved && view.stage.send({ type: "set", settings: { [handle.control]: text } });
    }
    const removing = event.shiftKey || event.altKey || event.ctrlKey || event.metaKey;
    if (hit && moved) view.stage.send({ type: "move", rows: [hit.row], ...placed(at, axes) });
    else if (hit && removing) view.stage.send({ type: "remove", rows: [hit.row] });
    else if (!hit && !moved && !removing && view.panel.editable) {
      const point = placed(at, axes);
      view.stage.send({ type: "add", ...point, target: point.target ?? view.stage.tools.brush });
    }
  }

  function press(down) {
    const [axes, from] = [axesOf(view.graph), locate(down)];
    if (!view.stage.live || down.button || !axes || down.target.closest(".modebar")) return;
    const hit = nearest(from, axes);
    if (!hit && !(axes.x.holds(from.x) && axes.y.holds(from.y))) return;
    const free = (axis) => !hit.handle || hit.handle.value?.includes(`{${axis}}`);
    const ghost = el("div", { class: "bh-handle bh-ghost" });
    const finished = new AbortController();
    let moved = false;
    if (hit) down.preventDefault(); // Plotly would start a zoom box
    view.grabbed = Boolean(hit);
    const on = (type, listener) => window.addEventListener(type, listener, { signal: finished.signal, capture: true });
    const finish = () => {
      finished.abort();
      ghost.remove();
      view.grabbed = false;
    };
    on("pointermove", (event) => {
      const at = locate(event);
      moved ||= Math.hypot(at.x - from.x, at.y - from.y) > CLICK_SLOP;
      if (!hit || !moved || hit.handle?.sets) return;
      Object.assign(ghost.style, { left: `${(free("x") ? at : from).x}px`, top: `${(free("y") ? at : from).y}px` });
      body.append(ghost);
    });
    on("pointercancel", finish);
    on("pointerup", (event) => {
      finish();
      drop(hit, locate(event), axes, moved, event);
    });
  }

  function hover(event) {
    const axes = !event.buttons && view.panel && axesOf(view.graph);
    if (!axes) return;
    const hit = nearest(locate(event), axes);
    const { editable } = view.panel;
    const short = (values) => Number(values[hit.i].toPrecision(6));
    body.dataset.over = !hit || !view.stage.live ? "" : hit.handle?.sets ? "hotspot" : "grip";
    body.title = hit && !hit.handle ? `${view.stage.words.row} ${hit.row + 1}: ${short(editable.x)}, ${short(editable.y)}` : "";
  }

  body.addEventListener("pointerdown", press, true);
  body.addEventListener("pointermove", hover);
  // A finger scrolls the page, unless it has taken hold of something.
  const touch = (event) => {
    if (view.grabbed) event.preventDefault();
    if (axesOf(view.graph) && !event.target.closest(".modebar")) event.stopPropagation();
  };
  body.addEventListener("touchstart", touch, { capture: true, passive: false });
}
