// Runs before Streamlit has drawn anything: the visit is asked for its page, and Plotly takes a second to compile.
import { currentPath } from "./address.js";
import { loadPlotly } from "./mount.js";

const AFTER_THE_MAP = 500; // ms: it shows its own pictures first

const watch = setInterval(() => {
  const isMap = currentPath() === "";
  if (isMap && !document.querySelector(".stMain img")) return;
  clearInterval(watch);
  setTimeout(loadPlotly, isMap ? AFTER_THE_MAP : 0);
}, 20);
