// Plotly takes a second to compile, so it is loaded before there is a stage. The map shows its own pictures first.
const watch = setInterval(() => {
  const isMap = location.pathname === "/";
  if (isMap && !document.querySelector(".stMain img")) return;
  clearInterval(watch);
  setTimeout(() => import("./mount.js"), isMap ? 500 : 0);
}, 20);
