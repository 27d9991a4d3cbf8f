// Builds elements. Children that are strings become text nodes, so nothing a user wrote is ever read as markup.

export const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false && value !== undefined) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const classes = (...names) => names.filter(Boolean).join(" ");

export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Replaces the children, and gives the focus back to the new element with the same data-focus. */
export function refill(parent, ...children) {
  const focus = parent.contains(document.activeElement) && document.activeElement.dataset.focus;
  parent.replaceChildren();
  fill(parent, {}, children);
  if (focus) parent.querySelector(`[data-focus="${focus}"]`)?.focus({ preventScroll: true });
}

/** Gives each item the first lane in which it overlaps nothing. The items come in order of their start. */
export function lanesOf(items, startOf, endOf) {
  const ends = [];
  return items.map((item) => {
    const free = ends.findIndex((end) => end <= startOf(item));
    const lane = free < 0 ? ends.length : free;
    ends[lane] = endOf(item);
    return lane;
  });
}
