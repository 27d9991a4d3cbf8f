// The list of events, where each can be typed in, moved in the order of arrival, or removed.

import { readTime } from "./api.js";
import { byId, classes, html, refill } from "./dom.js";
import { fateOf } from "./replay.js";
import { keyClass, removeEvent, reorderEvent, state } from "./state.js";

let shown = "";

function showFault(message) {
  byId("event-fault").hidden = !message;
  byId("event-fault").textContent = message;
}

function row(event, index, timeLabel, fate, page) {
  const number = index + 1;
  const field = (name, value, store) => html("input", {
    class: name,
    value,
    "aria-label": `${name} of event ${number}`,
    "data-focus": `${name}-${index}`,
    spellcheck: "false",
    maxlength: 100,
    change: async ({ target }) => {
      try {
        await store(target.value);
        state.selected = index;
        page.edited();
      } catch (error) {
        target.setAttribute("aria-invalid", "true");
        showFault(`Event ${number}: ${error.message}`);
      }
    },
  });
  const button = (name, sign, label, act, disabled) => html("button", {
    type: "button", class: name, title: label, "aria-label": label, "data-focus": `${name}-${index}`, disabled: disabled && "", click: act,
  }, sign);
  const reorder = (name, to) => () => {
    reorderEvent(index, to);
    // The focus goes with the event, so that the same key press can move it further.
    const atEnd = to === 0 || to === state.events.length - 1;
    document.activeElement.dataset.focus = `${atEnd ? "number" : name}-${to}`;
    page.edited();
  };
  return html("li", { class: keyClass(event.key) },
    button("number", String(number), `Select event ${number}`, () => {
      state.selected = index;
      page.moved();
    }, false),
    field("time", timeLabel, async (text) => {
      state.events[index].time = await readTime(state.definitions[state.side], text);
    }),
    field("key", event.key, (key) => Object.assign(state.events[index], { key })),
    field("value", event.value, (value) => Object.assign(state.events[index], { value })),
    html("span", { class: classes("fate", fate.bad && "bad", fate.warn && "warn"), title: fate.text }, fate.name),
    html("span", { class: "order" },
      button("sooner", "↑", `Event ${number} arrives sooner`, reorder("sooner", index - 1), index === 0),
      button("later", "↓", `Event ${number} arrives later`, reorder("later", index + 1), number === state.events.length),
      button("remove", "×", `Remove event ${number}`, () => {
        removeEvent(index);
        page.edited();
      }, false)));
}

export function showEvents({ picture, trace }, page) {
  const fates = state.events.map((_, index) => fateOf(trace.steps, index + 1));
  // Rows are made anew only when they change, so that typing in one survives a step of the trace.
  const content = JSON.stringify([state.events, picture.eventTimes, fates]);
  if (content !== shown) {
    shown = content;
    showFault("");
    const longest = Math.max(0, ...picture.eventTimes.map((label) => label.length));
    byId("events").style.setProperty("--time-width", `calc(${longest * 0.88}ch + 12px)`);
    refill(byId("events"), state.events.map((event, i) => row(event, i, picture.eventTimes[i] ?? "", fates[i], page)));
  }
  [...byId("events").children].forEach((item, index) => item.classList.toggle("selected", index === state.selected));
}
