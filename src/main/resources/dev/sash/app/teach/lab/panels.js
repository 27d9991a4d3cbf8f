// The explanation of the selected event, and the code to copy.

import { byId, classes, html, refill } from "./dom.js";
import { fateOf } from "./replay.js";
import { state } from "./state.js";

export function showWhy({ picture, trace }) {
  const { selected, remarks } = picture;
  const notes = (texts) => html("ul", {}, texts.map((text) => html("li", {}, text)));
  if (!selected) {
    refill(byId("why"), html("p", { class: "soft" }, "Select an event to see its windows and the arithmetic."), notes(remarks));
    return;
  }
  const fate = fateOf(trace.steps, state.selected + 1);
  refill(byId("why"),
    html("p", { class: "headline" }, `Event ${state.selected + 1}: ${selected.headline}`),
    fate.text && html("p", { class: classes(fate.bad && "bad", fate.warn && "warn") }, `${fate.text[0].toUpperCase()}${fate.text.slice(1)}.`),
    html("table", {}, html("caption", {}, `In ${selected.units}`), selected.arithmetic.map(({ name, rule, numbers }) =>
      html("tr", {}, html("th", { scope: "row" }, name), html("td", {}, rule && html("span", { class: "soft" }, `${rule} = `), html("code", {}, numbers))))),
    notes([...selected.notes, ...remarks]));
}

export function showCode({ picture }) {
  for (const id of ["command", "java"]) {
    if (byId(id).textContent !== picture[id]) byId(id).textContent = picture[id];
  }
}

export function copyOnClick(id, textOf) {
  const button = byId(id);
  const label = button.textContent;
  button.addEventListener("click", async () => {
    button.textContent = await navigator.clipboard.writeText(textOf()).then(() => "Copied", () => "Could not copy");
    setTimeout(() => {
      button.textContent = label;
    }, 1500);
  });
}
