// Ties the page together: a change of state asks the server, and its answer is drawn.

import { load } from "./api.js";
import { showControls, showFaults } from "./controls.js";
import { byId } from "./dom.js";
import { showEvents } from "./events.js";
import { listenToGestures } from "./gestures.js";
import { copyOnClick, showCode, showWhy } from "./panels.js";
import { listenToPlayer, pause, positionIn, showPlayer } from "./player.js";
import { showPreset, usePreset } from "./presets.js";
import { replay } from "./replay.js";
import { fromAddress, state, toAddress } from "./state.js";
import { drawTimeline, timelineWidth } from "./timeline.js";

const PIXELS_PER_TICK = 84;
const MOST_TICKS = 50;
// Browsers refuse a page that rewrites its address on every movement of the pointer.
const ADDRESS_DELAY_MILLIS = 150;

let answer = { panels: [], rulers: [], drifts: [], snap: 1 };
let loading = false;
let changes = 0;
let addressTimer = null;

const page = {
  edited() {
    pause();
    state.position = null;
    refresh();
  },
  moved: refresh,
  stepped: draw,
  snap: () => answer.snap,
  usedWindows: () => answer.panels.flatMap(({ trace }) => trace?.steps ?? [])
    .filter(({ step }) => step === "fire").map((step) => ({ start: step.window_start, end: step.window_end })),
};

/** Each panel with the steps that have happened. The one that is not followed keeps up event by event. */
function panelsNow() {
  const followed = answer.panels[state.side].trace?.steps ?? [];
  const position = positionIn(followed);
  const record = followed[position - 1]?.record ?? (followed.length > 0 ? 0 : state.events.length);
  return answer.panels.map((panel, side) => {
    const steps = panel.trace?.steps ?? [];
    const count = side === state.side ? position : steps.filter((step) => step.record <= record).length;
    return { ...panel, count, now: replay(steps, count) };
  });
}

function draw() {
  if (answer.panels.length !== state.definitions.length) return;
  const panels = panelsNow();
  const followed = panels[state.side];
  drawTimeline(panels, answer);
  showFaults(panels);
  byId("tabs").hidden = panels.length < 2;
  byId("tabs").querySelectorAll("button").forEach((tab, side) => tab.setAttribute("aria-pressed", side === state.side));
  document.body.classList.toggle("stale", Boolean(followed.fault));
  if (followed.picture) {
    showPlayer(followed, page);
    showEvents(followed, page);
    showWhy(followed);
    showCode(followed);
  }
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", toAddress()), ADDRESS_DELAY_MILLIS);
}

function showTrouble(message) {
  byId("trouble").hidden = !message;
  byId("trouble").textContent = message;
}

/** One question at a time: changes made meanwhile are asked about together, next. */
async function refresh() {
  changes++;
  if (loading) return;
  loading = true;
  document.body.setAttribute("aria-busy", "true");
  for (let asked = 0; asked !== changes;) {
    asked = changes;
    try {
      const ticks = Math.max(2, Math.min(MOST_TICKS, Math.floor(timelineWidth() / PIXELS_PER_TICK)));
      const fresh = await load(structuredClone(state), ticks);
      // While a control is wrong, the last good picture stays, dimmed.
      const panels = fresh.panels.map((panel, side) => (panel.fault ? { ...answer.panels[side], fault: panel.fault } : panel));
      answer = { ...fresh, panels };
      showTrouble("");
      draw();
    } catch (error) {
      showTrouble(error.message);
    }
  }
  loading = false;
  document.body.setAttribute("aria-busy", "false");
}

function restart() {
  pause();
  clearTimeout(addressTimer);
  answer.panels = [];
  showPreset();
  showControls(page.edited);
  refresh();
}

function openAddress() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  usePreset(parameters.get("preset"));
  try {
    fromAddress(parameters);
  } catch {
    // A link that was cut short in the middle of an event still opens its lesson.
    usePreset(parameters.get("preset"));
  }
  restart();
}

byId("preset").addEventListener("change", ({ target }) => {
  usePreset(target.value);
  history.pushState(null, "", toAddress());
  restart();
});
byId("compare").addEventListener("click", () => {
  const [first, second] = state.definitions;
  Object.assign(state, { definitions: second ? [first] : [first, { ...first }], side: 0 });
  restart();
});
byId("tabs").querySelectorAll("button").forEach((tab, side) => tab.addEventListener("click", () => {
  state.side = side;
  page.edited();
}));
copyOnClick("share", () => new URL(toAddress(), location.href).href);
copyOnClick("copy-command", () => byId("command").textContent);
copyOnClick("copy-java", () => byId("java").textContent);
listenToGestures(page);
listenToPlayer(page);
addEventListener("hashchange", openAddress);
addEventListener("resize", refresh);
openAddress();
