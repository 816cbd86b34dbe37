// Gives a figure the page's colours and type size, and keeps its text from being read as Plotly's markup.

export const FONT = '"Source Sans", system-ui, sans-serif';
const COLORS = {
  light: { ink: "#1c2330", muted: "#5b6472", faint: "#e3e6eb", paper: "#ffffff" },
  dark: { ink: "#eef1f5", muted: "#a6aebb", faint: "#2b313c", paper: "#0e1117" },
};
const TEXT_KEYS = new Set(["text", "name", "ticktext", "hovertext", "labels"]);
const SIZED = new Set(["marker.size", "line.width", "font.size", "textfont.size", "annotations.yshift"]);

/** The theme of the page around `root`, which also goes onto `root` as CSS variables. */
export function themeOf(root, zoom) {
  const [red, green, blue] = getComputedStyle(root.parentElement).color.match(/[\d.]+/g).map(Number);
  const name = red + green + blue > 384 ? "dark" : "light";
  if (root.dataset.theme !== name) {
    root.dataset.theme = name;
    for (const [key, color] of Object.entries(COLORS[name])) root.style.setProperty(`--${key}`, color);
  }
  return { key: name + zoom, zoom, color: (color) => COLORS[name][/^var\(--(\w+)\)$/.exec(color)?.[1]] ?? color };
}

/** Text needs more contrast than a mark does, so coloured text is mixed with the ink. */
function towards(color, ink) {
  if (color === "#ffffff") return color;
  const channel = (hex, i) => parseInt(hex.slice(i, i + 2), 16);
  return `rgb(${[1, 3, 5].map((i) => Math.round(0.7 * channel(color, i) + 0.3 * channel(ink, i)))})`;
}

/** A copy of figure data that Plotly can take. Plotly writes to what it is given, and frames share their parts. */
export function themed(value, theme, key = "", parent = "") {
  if (typeof value === "string") {
    if (parent.endsWith("font") && /^#\w{6}$/.test(value)) return towards(value, theme.color("var(--ink)"));
    if (!TEXT_KEYS.has(key)) return theme.color(value);
    return value.replace(/[&<>%]/g, (sign) => `&#${sign.charCodeAt(0)};`).replaceAll("\n", "<br>");
  }
  if (typeof value === "number") return SIZED.has(`${parent}.${key}`) ? value * theme.zoom : value;
  if (Array.isArray(value)) return value.map((item) => themed(item, theme, key, parent));
  if (!value || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, themed(item, theme, name, key)]));
}

export function fullLayout({ layout: own, left, below }, theme, width, height) {
  const axis = { gridcolor: "rgba(128,138,150,0.16)", linecolor: "var(--muted)", zeroline: false, showline: true };
  Object.assign(axis, { exponentformat: "power", minexponent: 4, title: { standoff: 5, font: { size: 13 } } });
  const wall = { gridcolor: "var(--faint)", showbackground: false, showspikes: false, zerolinecolor: "var(--muted)" };
  const room = (side, titled, bare) => (!side || side.visible === false ? 4 : side.title?.text ? titled : bare) * theme.zoom;
  const template = {
    layout: {
      font: { family: FONT, size: 12, color: "var(--ink)" },
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      modebar: { bgcolor: "rgba(0,0,0,0)", color: "var(--muted)", activecolor: "var(--ink)" },
      xaxis: axis,
      yaxis: axis,
      scene: { xaxis: wall, yaxis: wall, zaxis: wall },
    },
  };
  const margin = { l: room(own.yaxis, 56 + left, 40), b: room(own.xaxis, 38 + below, 22), r: 8, t: 4 };
  return themed({ template, margin, width, height, showlegend: false, barmode: "overlay", hovermode: false, ...own }, theme);
}
