// Runs before Streamlit has drawn anything: the visit is asked for its page, and Plotly takes a second to compile.
import { currentPath } from "./address.js";
import { loadPlotly } from "./mount.js";

const FOR_READING = ["", "questions"]; // the pages that show their own text and pictures first
const AFTER_THE_TEXT = 500; // ms

const watch = setInterval(() => {
  const isForReading = FOR_READING.includes(currentPath());
  if (isForReading && !document.querySelector(".stMain .bh-anchor")) return;
  clearInterval(watch);
  setTimeout(loadPlotly, isForReading ? AFTER_THE_TEXT : 0);
}, 20);
