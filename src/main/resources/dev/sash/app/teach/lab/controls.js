// A row of inputs for each definition. Each input is a flag of the command line.

import { byId, html, refill } from "./dom.js";
import { CONTROLS, state } from "./state.js";

const HELP = {
  size: ["", "How long a window is: 15s, 5h30m, 1d, 1w, 1mo"],
  slide: ["", "How often a window starts"],
  step: ["", "Running totals: one window ends at each step"],
  gap: ["", "Sessions, which end this long after their last event"],
  offset: ["0s", "Moves the boundaries, by any amount"],
  zone: ["UTC", "The clock that boundaries are read on"],
  "week-start": ["monday", "The first day of a slide in weeks"],
  disorder: ["0s", "How far the watermark stays behind the newest event"],
  lateness: ["0s", "How long a closed window is kept for late events"],
  early: ["", "A row per interval of wall-clock time in which an open window changed"],
  batch: ["", "Counts words in Spark's batches; each event's key is a word"],
  agg: ["count", "What to compute, such as count,sum:value"],
};

export const sideName = (side) => "AB"[side];

function control(name, side, edited) {
  const id = `${sideName(side).toLowerCase()}-${name}`;
  const [placeholder, title] = HELP[name];
  const input = html("input", {
    id,
    placeholder,
    title,
    value: state.definitions[side][name] ?? "",
    list: name === "zone" && "zones",
    "aria-describedby": `${id}-fault`,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    input: () => {
      state.definitions[side][name] = input.value;
      edited();
    },
  });
  return html("div", { class: `control ${name}` },
    html("label", { for: id }, name), input, html("p", { id: `${id}-fault`, class: "fault", role: "alert", hidden: "" }));
}

export function showControls(edited) {
  const comparing = state.definitions.length > 1;
  if (!byId("zones").hasChildNodes()) {
    byId("zones").append(...["UTC", ...Intl.supportedValuesOf("timeZone")].map((value) => html("option", { value })));
  }
  refill(byId("controls"), state.definitions.map((_, side) =>
    html("div", { class: "definition", role: "group", "aria-label": `Definition ${sideName(side)}` },
      comparing && html("b", { class: "side" }, sideName(side)),
      CONTROLS.map((name) => control(name, side, edited)))));
  byId("compare").setAttribute("aria-pressed", comparing);
}

export function showFaults(panels) {
  panels.forEach(({ fault }, side) => CONTROLS.forEach((name) => {
    const input = byId(`${sideName(side).toLowerCase()}-${name}`);
    const message = byId(`${input.id}-fault`);
    const wrong = fault?.control === name;
    input.setAttribute("aria-invalid", wrong);
    message.hidden = !wrong;
    message.textContent = wrong ? fault.message : "";
    if (wrong) {
      message.style.left = "0";
      const beyond = message.getBoundingClientRect().right - byId("controls").getBoundingClientRect().right;
      message.style.left = `${-Math.max(0, beyond + 8)}px`;
    }
  }));
}
