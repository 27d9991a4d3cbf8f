// Draws a plot per result column, with a line per chosen key.
(() => {
  "use strict";

  const COLOURS = 8;
  const HEIGHT = 280;
  const byId = (id) => document.getElementById(id);
  const data = JSON.parse(byId("data").textContent);
  const chosen = new Set(data.series.slice(0, COLOURS));
  // Cumulating windows share their start, so only their end tells them apart.
  const byEnd = data.series.some(({ starts }) => starts.some((start, i) => start === starts[i - 1]));
  let plots = [];

  const themed = (name) => getComputedStyle(document.body).getPropertyValue(name).trim();
  const colour = (series) => themed(`--key-${data.series.indexOf(series) % COLOURS}`);

  function element(tag, properties, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children);
    return node;
  }

  // A null breaks the line where the key had no window, so that no result seems to lie there.
  function table(series, column) {
    const times = [];
    const values = [];
    series.starts.forEach((start, i) => {
      if (i > 0 && start > series.ends[i - 1]) {
        times.push(byEnd ? start : series.ends[i - 1]);
        values.push(null);
      }
      times.push(byEnd ? series.ends[i] : start);
      values.push(series.values[column][i]);
    });
    return [times, values];
  }

  // In a dense plot uPlot draws lines only, and a value between two breaks would vanish.
  function lonePoints(plot, index, sparse) {
    if (sparse) return null;
    const values = plot.data[index];
    const own = [...values.keys()].filter((i) => values[i] !== undefined);
    return own.filter((i, n) => values[i] !== null && values[own[n - 1]] == null && values[own[n + 1]] == null);
  }

  function zoomAll(source) {
    const { min, max } = source.scales.x;
    plots.filter((plot) => plot.scales.x.min !== min || plot.scales.x.max !== max)
      .forEach((plot) => plot.setScale("x", { min, max }));
  }

  function options(shown, width) {
    const axis = { stroke: themed("--soft"), grid: { stroke: themed("--faint") }, ticks: { stroke: themed("--line") } };
    const when = new Intl.DateTimeFormat("sv-SE", { timeZone: data.zone, dateStyle: "short", timeStyle: "medium" });
    const day = "\n{YYYY}-{MM}-{DD}";
    const ticks = [
      [365 * 864e5, "{YYYY}", null, null, null, null, null, null, 1],
      [28 * 864e5, "{MMM}", "\n{YYYY}", null, null, null, null, null, 1],
      [864e5, "{MMM} {D}", "\n{YYYY}", null, null, null, null, null, 1],
      [6e4, "{HH}:{mm}", day, null, day, null, null, null, 1],
      [1e3, "{HH}:{mm}:{ss}", day, null, day, null, null, null, 1],
      [1, "{ss}.{fff}", `${day} {HH}:{mm}`, null, null, null, "\n{HH}:{mm}", null, 1],
    ];
    return {
      width,
      height: HEIGHT,
      ms: 1,
      padding: [12, 36, 0, 0],
      tzDate: (time) => uPlot.tzDate(new Date(time), data.zone),
      hooks: { setScale: [(plot, scale) => scale === "x" && zoomAll(plot)] },
      axes: [{ ...axis, space: 80, values: ticks }, { ...axis, size: 72 }],
      series: [
        { label: byEnd ? "window_end" : "window_start", value: (_, time) => (time == null ? "--" : when.format(time)) },
        ...shown.map((series) => ({
          label: series.name,
          stroke: colour(series),
          width: 1.5,
          points: { size: 5, fill: colour(series), filter: lonePoints },
          value: (_, value) => value ?? "--",
        })),
      ],
    };
  }

  function draw() {
    plots.forEach((plot) => plot.destroy());
    plots = [];
    const shown = data.series.filter((series) => chosen.has(series));
    byId("drawn").textContent = `${shown.length} of ${data.series.length} drawn, largest first`;
    byId("plots").replaceChildren();
    if (shown.length === 0) {
      const why = data.series.length === 0 ? "There are no rows to draw." : "Choose a key.";
      byId("plots").append(element("p", { className: "card" }, why));
      return;
    }
    plots = data.columns.map((name, column) => {
      const holder = element("div");
      const hint = `By window ${byEnd ? "end" : "start"}, in ${data.zone}. Drag to zoom, double-click to go back.`;
      byId("plots").append(element("section", { className: "card" },
        element("h2", {}, name), element("p", { className: "soft" }, hint), holder));
      const joined = uPlot.join(shown.map((series) => table(series, column)));
      return new uPlot(options(shown, holder.clientWidth), joined, holder);
    });
  }

  function keyChoice(series) {
    const box = element("input", { type: "checkbox", checked: chosen.has(series) });
    box.style.accentColor = `var(--key-${data.series.indexOf(series) % COLOURS})`;
    box.addEventListener("change", () => {
      if (box.checked) chosen.add(series);
      else chosen.delete(series);
      draw();
    });
    return element("label", {}, box, series.name);
  }

  document.title = data.title;
  byId("title").textContent = data.title;
  byId("summary").textContent = data.summary;
  byId("left-out").append(...data.leftOut.map((text) => element("li", {}, text)));
  byId("keys").append(...data.series.map(keyChoice));
  byId("find").addEventListener("input", ({ target }) => {
    for (const label of byId("keys").children) {
      label.hidden = !label.textContent.toLowerCase().includes(target.value.toLowerCase());
    }
  });
  new ResizeObserver(() => plots.forEach((plot) => plot.setSize({ width: plot.root.parentNode.clientWidth, height: HEIGHT })))
    .observe(byId("plots"));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
  draw();
})();
