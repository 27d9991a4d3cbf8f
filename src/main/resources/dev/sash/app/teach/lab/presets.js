// The lessons that the page starts from.

import { byId, html } from "./dom.js";
import { state } from "./state.js";

const presets = await (await fetch("presets.json")).json();

/** An unknown name gives the first lesson. */
export function usePreset(name) {
  const preset = presets.find((candidate) => candidate.name === name) ?? presets[0];
  Object.assign(state, {
    preset: preset.name,
    definitions: structuredClone(preset.definitions),
    events: preset.events.map(([time, key, value]) => ({ time: Date.parse(time), key, value: String(value) })),
    view: { from: Date.parse(preset.view[0]), to: Date.parse(preset.view[1]) },
    selected: preset.selected,
    side: 0,
    position: null,
  });
}

export function showPreset() {
  const select = byId("preset");
  if (select.options.length === 0) {
    select.append(...presets.map(({ name, title }) => html("option", { value: name }, title)));
  }
  select.value = state.preset;
  byId("about").textContent = presets[select.selectedIndex].about;
}
