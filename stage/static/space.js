// A 3-D figure as a flat one, seen from its camera. WebGL would take most of a second to start without a GPU.
/** @import { Panel } from "./types.js" */

/**
 * @typedef {number[]} Point three coordinates, each from −½ to ½ across its axis
 * @typedef {{ around: number, above: number }} Camera its angles, in radians
 * @typedef {{ title: { text: string }, range: number[] }} Axis
 * @typedef {{ xaxis: Axis, yaxis: Axis, zaxis: Axis, camera: { eye: { x: number, y: number, z: number } } }} Box
 * @typedef {(number | null)[]} Values
 * @typedef {object} Trace figures/space.py makes them
 * @property {"markers" | "lines" | "faces"} mode
 * @property {Values} x a null parts one line or face from the next
 * @property {Values} y
 * @property {Values} z
 * @property {object} [marker]
 */

const FLAT = {
  xaxis: { range: [-0.88, 0.82], visible: false, fixedrange: true, constrain: "domain" },
  yaxis: { range: [-0.88, 0.86], visible: false, fixedrange: true, constrain: "domain", scaleanchor: "x" },
};
const STEEPEST = 0.8; // radians: from higher up, the box would outgrow the panel
const TURN = 0.01; // radians for each px
const TICKS = 4;
const AXES = [0, 1, 2];

/** @type {(a: Point, b: Point) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
/** @type {(a: Point, b: Point) => Point} */
const minus = (a, b) => a.map((value, j) => value - b[j]);
/** @type {(a: Point, b: Point) => Point} */
const cross = (a, b) => AXES.map((j) => a[(j + 1) % 3] * b[(j + 2) % 3] - a[(j + 2) % 3] * b[(j + 1) % 3]);

/** @param {Panel} panel */
export const boxOf = (panel) => /** @type {{ scene?: Box }} */ (panel.layout).scene;

/**
 * @param {Box} box
 * @returns {Camera}
 */
export function firstCamera({ camera: { eye } }) {
  return { around: Math.atan2(eye.y, eye.x), above: Math.atan2(eye.z, Math.hypot(eye.x, eye.y)) };
}

/** @type {(camera: Camera, across: number, down: number) => Camera} */
export const turned = ({ around, above }, across, down) => ({
  around: around - TURN * across,
  above: Math.min(Math.max(above + TURN * down, 0), STEEPEST),
});

/**
 * The part of a convex face that is inside the box, cut by one wall after another.
 * @param {Point[]} face
 */
function inside(face) {
  let corners = face;
  for (const [j, side] of AXES.flatMap((j) => [-1, 1].map((side) => [j, side]))) {
    const beyond = (/** @type {Point} */ point) => side * point[j] - 0.5;
    corners = corners.flatMap((from, i, all) => {
      const to = all[(i + 1) % all.length];
      const kept = beyond(from) <= 0 ? [from] : [];
      if (beyond(from) * beyond(to) >= 0) return kept;
      const share = beyond(from) / (beyond(from) - beyond(to));
      return [...kept, from.map((value, k) => value + share * (to[k] - value))];
    });
  }
  return corners;
}

/**
 * Round values along an axis, each with its place.
 * @param {Axis} axis
 */
function ticksOf({ range: [low, high] }) {
  const power = Math.floor(Math.log10((high - low) / TICKS));
  const step = [1, 2, 5, 10].find((one) => (high - low) / (one * 10 ** power) <= TICKS + 1) ?? 10;
  const first = Math.ceil(low / (step * 10 ** power));
  const values = Array.from({ length: TICKS + 2 }, (_, i) => Number(`${(first + i) * step}e${power}`));
  const written = (/** @type {number} */ value) =>
    (value && Math.abs(power) > 4 ? value.toExponential() : String(value)).replace("e+", "e").replace("-", "−");
  return values
    .filter((value) => value <= high)
    .map((value) => ({ at: (value - low) / (high - low) - 0.5, text: written(value) }));
}

class Projection {
  /**
   * @param {Box} box
   * @param {Camera} camera
   */
  constructor({ xaxis, yaxis, zaxis }, { around, above }) {
    this.axes = [xaxis, yaxis, zaxis];
    this.toEye = [Math.cos(around) * Math.cos(above), Math.sin(around) * Math.cos(above), Math.sin(above)];
    this.right = [-Math.sin(around), Math.cos(around), 0];
    this.up = cross(this.toEye, this.right);
    /** The corner where the floor and the two far walls meet. */
    this.far = [-Math.sign(this.toEye[0] || 1) / 2, -Math.sign(this.toEye[1] || 1) / 2, -0.5];
  }

  /**
   * The trace's runs of points.
   * @param {Trace} trace
   */
  runsOf({ x, y, z }) {
    /** @type {Point[][]} */
    const runs = [[]];
    x.forEach((_, i) => {
      const point = [x[i], y[i], z[i]].map((value, j) => {
        const [low, high] = this.axes[j].range;
        return ((value ?? Number.NaN) - low) / (high - low) - 0.5;
      });
      if (point.some(Number.isNaN)) runs.push([]);
      else runs[runs.length - 1].push(point);
    });
    return runs;
  }

  /** @param {Point[][]} runs */
  flat(runs) {
    const along = (/** @type {Point} */ direction) =>
      runs.flatMap((run) => [...run.map((point) => dot(point, direction)), null]).slice(0, -1);
    return { x: along(this.right), y: along(this.up) };
  }

  /** Grid lines on the floor and the far walls, and the edges of those. */
  walls() {
    /** @type {(j: number, at: number) => Point[]} */
    const across = (j, at) =>
      [(j + 1) % 3, -1, (j + 2) % 3].map((end) => this.far.map((far, k) => (k === j ? at : k === end ? -far : far)));
    const grid = AXES.flatMap((j) => ticksOf(this.axes[j]).map(({ at }) => across(j, at)));
    const edges = AXES.flatMap((j) => [across(j, -0.5), across(j, 0.5)]);
    return [
      { mode: "lines", ...this.flat(grid), line: { color: "var(--faint)", width: 1 } },
      { mode: "lines", ...this.flat(edges), line: { color: "var(--muted)", width: 1 }, opacity: 0.5 },
    ];
  }

  /**
   * An axis's numbers and name: along a near edge of the floor, or up the left edge of the walls.
   * @param {number} j
   */
  scale(j) {
    const near = this.far.map((far, k) => (k < 2 ? -far : far));
    const leftmost = this.right.map((value) => -Math.sign(value) / 2);
    const edge = (/** @type {number} */ at) => (j < 2 ? near : leftmost).with(j, at);
    const outwards = j < 2 ? near.map((value, k) => (k === 1 - j ? 2 * value : 0)) : this.right.map((value) => -value);
    const off = (/** @type {Point} */ point, /** @type {number} */ by) => point.map((v, k) => v + by * outwards[k]);
    const isLeft = dot(outwards, this.right) < 0;
    /** @type {(points: Point[], text: string[], textposition: string, size: number) => object} */
    const texts = (points, text, textposition, size) => {
      return { mode: "text", ...this.flat([points]), text, textposition, textfont: { color: "var(--ink)", size } };
    };
    const length = Math.hypot(this.right[j], this.up[j]);
    const ticks = ticksOf(this.axes[j]).filter(({ at }) => length > 0.3 && (j === 2 || Math.abs(at) < 0.46));
    const places = ticks.map(({ at }) => off(edge(at), j < 2 ? 0.03 : 0.02));
    const numbers = ticks.map(({ text }) => text);
    const name = [this.axes[j].title.text];
    if (j === 2) return [texts(places, numbers, "middle left", 12), texts([edge(0.56)], name, "top center", 13)];
    const below = off(edge(0), 0.12).with(2, -0.6);
    return [
      texts(places, numbers, `bottom ${isLeft ? "left" : "right"}`, 12),
      texts([below], name, "bottom center", 13),
    ];
  }

  /**
   * Whether a point lies behind this face's plane.
   * @param {Point[]} face
   * @returns {(point: Point) => boolean}
   */
  hiddenBy([origin, one, other]) {
    const normal = cross(minus(one, origin), minus(other, origin));
    return (point) => dot(minus(point, origin), normal) * dot(this.toEye, normal) < 0;
  }
}

/**
 * Faces are translucent, so the points behind the first are painted under it.
 * @param {Panel} panel
 * @param {Box} box
 * @param {Camera} camera
 * @returns {Panel}
 */
export function projected(panel, box, camera) {
  const seen = new Projection(box, camera);
  const own = /** @type {Trace[]} */ (panel.traces);
  const faces = own.filter(({ mode }) => mode === "faces").flatMap((trace) => seen.runsOf(trace));
  const sheet = faces.find((face) => face.length > 2);
  const isHidden = sheet ? seen.hiddenBy(sheet) : () => false;
  const dots = (/** @type {boolean} */ hidden) =>
    own
      .filter(({ mode }) => mode === "markers")
      .map((trace) => {
        const points = seen.runsOf(trace).flat();
        return { ...trace, z: undefined, ...seen.flat([points.filter((point) => isHidden(point) === hidden)]) };
      });
  const shapes = own
    .filter(({ mode }) => mode !== "markers")
    .flatMap((trace) => {
      // Each face is painted by itself, so that overlaps show.
      const parts = trace.mode === "faces" ? seen.runsOf(trace).map((face) => [inside(face)]) : [seen.runsOf(trace)];
      return parts.map((runs) => ({ ...trace, z: undefined, mode: "lines", ...seen.flat(runs) }));
    });
  const traces = [...seen.walls(), ...dots(true), ...shapes, ...dots(false), ...AXES.flatMap((j) => seen.scale(j))];
  const key = [panel.key, camera.around, camera.above].join();
  return { ...panel, key, layout: FLAT, traces, painted: traces.length, plotlyKey: "space" };
}
