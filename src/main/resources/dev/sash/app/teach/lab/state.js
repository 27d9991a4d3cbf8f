// What the user has chosen, and its form in the address.

export const CONTROLS = [
  "size", "slide", "step", "gap", "offset", "zone", "week-start", "disorder", "lateness", "early", "batch", "agg",
];
const PREFIXES = ["", "b."];

export const state = {
  preset: "",
  /** One or two sets of control values. */
  definitions: [],
  /** In order of arrival. */
  events: [],
  view: { from: 0, to: 1 },
  selected: -1,
  /** The definition that is stepped and explained. */
  side: 0,
  /** How many steps of the trace have happened; null for all up to the end of the input. */
  position: null,
};

export function toAddress() {
  const parameters = new URLSearchParams({ preset: state.preset });
  state.definitions.forEach((values, side) => {
    // Even an empty size is written, since it says that the definition exists.
    CONTROLS.filter((name) => values[name] || name === "size")
      .forEach((name) => parameters.set(PREFIXES[side] + name, values[name] ?? ""));
  });
  parameters.set("from", state.view.from);
  parameters.set("to", state.view.to);
  parameters.set("selected", state.selected);
  if (state.side > 0) parameters.set("side", state.side);
  if (state.position !== null) parameters.set("position", state.position);
  for (const { time, key, value } of state.events) {
    parameters.append("e", [time, encodeURIComponent(key), encodeURIComponent(value)].join(","));
  }
  return `#${String(parameters).replaceAll("%2C", ",").replaceAll("%2F", "/")}`;
}

/** Takes what the address says over what the state holds. An address may name a preset and no more. */
export function fromAddress(parameters) {
  const whole = (name, otherwise) => (/^-?\d{1,15}$/.test(parameters.get(name)) ? Number(parameters.get(name)) : otherwise);
  const definitions = PREFIXES
    .map((prefix) => CONTROLS.filter((name) => parameters.has(prefix + name)).map((name) => [name, parameters.get(prefix + name)]))
    .filter((given) => given.length > 0)
    .map(Object.fromEntries);
  if (definitions.length > 0) state.definitions = definitions;
  if (parameters.has("e") || parameters.has("from")) {
    state.events = parameters.getAll("e").map((text) => {
      const [time, key = "", value = ""] = text.split(",");
      return { time: Number(time), key: decodeURIComponent(key), value: decodeURIComponent(value) };
    }).filter(({ time }) => Number.isSafeInteger(time));
  }
  const view = { from: whole("from", state.view.from), to: whole("to", state.view.to) };
  if (view.from < view.to) state.view = view;
  state.selected = Math.min(whole("selected", state.selected), state.events.length - 1);
  state.side = whole("side", state.side) === 1 ? state.definitions.length - 1 : 0;
  state.position = whole("position", null);
}

export function addEvent(time) {
  const like = state.events[state.selected] ?? state.events.at(-1) ?? { key: "a", value: "1" };
  state.selected = state.events.push({ ...like, time }) - 1;
}

export function removeEvent(index) {
  state.events.splice(index, 1);
  state.selected = Math.min(index, state.events.length - 1);
}

export function reorderEvent(index, to) {
  state.events.splice(to, 0, ...state.events.splice(index, 1));
  state.selected = to;
}

/** The class that colours a key. */
export function keyClass(key) {
  const keys = [...new Set(state.events.map((event) => event.key))].sort();
  return `key-${Math.max(0, keys.indexOf(key)) % 8}`;
}
