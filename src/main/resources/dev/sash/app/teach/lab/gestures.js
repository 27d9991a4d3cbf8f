// The pointer and the keyboard on the timeline, and the buttons that move its view.

import { byId } from "./dom.js";
import { addEvent, removeEvent, state } from "./state.js";
import { timelineWidth } from "./timeline.js";

const DRAG_PIXELS = 4;
const SHORTEST_VIEW = 20;
const EARLIEST = Date.UTC(1000, 0);
const LATEST = Date.UTC(9000, 0);

const span = () => state.view.to - state.view.from;

function setView(from, to) {
  if (to - from >= SHORTEST_VIEW && from >= EARLIEST && to <= LATEST) {
    state.view = { from: Math.round(from), to: Math.round(to) };
  }
}

function zoom(factor, centre = state.view.from + span() / 2) {
  setView(centre - (centre - state.view.from) * factor, centre + (state.view.to - centre) * factor);
}

const pan = (share) => setView(state.view.from + span() * share, state.view.to + span() * share);

/** Shows the times of all events, and the given windows. */
function fit(windows) {
  const times = [...state.events.map(({ time }) => time), ...windows.flatMap(({ start, end }) => [start, end])];
  if (times.length === 0) return;
  const [first, last] = [Math.min(...times), Math.max(...times)];
  const margin = last > first ? Math.max(SHORTEST_VIEW, (last - first) / 12) : span() / 2;
  setView(first - margin, last + margin);
}

function timeAt({ clientX }) {
  return state.view.from + ((clientX - byId("timeline").getBoundingClientRect().left) / timelineWidth()) * span();
}

function indexOf({ target }) {
  const mark = target.closest(".event");
  return mark ? Number(mark.dataset.index) : -1;
}

function listenToPointer({ edited, moved }, snapped) {
  const timeline = byId("timeline");
  let drag = null;
  timeline.addEventListener("pointerdown", (pointer) => {
    if (pointer.button !== 0) return;
    drag = { index: indexOf(pointer), startX: pointer.clientX, lastX: pointer.clientX, started: false };
    timeline.setPointerCapture(pointer.pointerId);
  });
  timeline.addEventListener("pointermove", (pointer) => {
    if (!drag || (!drag.started && Math.abs(pointer.clientX - drag.startX) < DRAG_PIXELS)) return;
    drag.started = true;
    if (drag.index >= 0) {
      state.selected = drag.index;
      state.events[drag.index].time = snapped(Math.max(state.view.from, Math.min(state.view.to, timeAt(pointer))));
      edited();
    } else {
      pan((drag.lastX - pointer.clientX) / timelineWidth());
      moved();
    }
    drag.lastX = pointer.clientX;
  });
  timeline.addEventListener("pointerup", (pointer) => {
    if (drag?.started === false && drag.index >= 0) {
      state.selected = drag.index;
      moved();
    } else if (drag?.started === false) {
      addEvent(snapped(timeAt(pointer)));
      edited();
    }
    drag = null;
  });
  timeline.addEventListener("pointercancel", () => {
    drag = null;
  });
  timeline.addEventListener("wheel", (wheel) => {
    if (!wheel.ctrlKey) return;
    wheel.preventDefault();
    zoom(wheel.deltaY > 0 ? 1.2 : 1 / 1.2, timeAt(wheel));
    moved();
  }, { passive: false });
}

function listenToKeys({ edited, moved, snap }) {
  byId("timeline").addEventListener("keydown", (press) => {
    const index = indexOf(press);
    if (index < 0 || press.altKey || press.ctrlKey || press.metaKey) return;
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[press.key];
    if (direction) {
      state.selected = index;
      state.events[index].time += direction * (press.shiftKey ? 1 : snap());
      edited();
    } else if (press.key === "Delete" || press.key === "Backspace") {
      removeEvent(index);
      edited();
    } else if (press.key === "Enter" || press.key === " ") {
      state.selected = index;
      moved();
    } else {
      return;
    }
    press.preventDefault();
  });
}

/** The page calls edited() when the events have changed, and moved() when only the view or the selection has. */
export function listenToGestures(page) {
  const snapped = (time) => Math.round(time / page.snap()) * page.snap();
  listenToPointer(page, snapped);
  listenToKeys(page);
  const views = {
    earlier: () => pan(-0.25),
    later: () => pan(0.25),
    "zoom-in": () => zoom(0.5),
    "zoom-out": () => zoom(2),
    fit: () => fit(page.usedWindows()),
  };
  for (const [id, change] of Object.entries(views)) {
    byId(id).addEventListener("click", () => {
      change();
      page.moved();
    });
  }
  byId("add").addEventListener("click", () => {
    addEvent(snapped(state.view.from + span() / 2));
    page.edited();
  });
}
