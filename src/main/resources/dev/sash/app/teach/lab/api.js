// Asks the server, which works out every window and step.

async function ask(question, body) {
  const response = await fetch(`api/${question}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  }).catch(() => {
    throw new Error("The lab's server does not answer. Start it again with ./sash lab.");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

// Panning and selecting change no trace, so each definition's last one is kept.
const traces = [];

function traceOf(controls, events, side) {
  const question = JSON.stringify([controls, events]);
  if (traces[side]?.question !== question) {
    const answer = ask("trace", { controls, events }).catch((error) => {
      traces[side] = null;
      return { steps: [], curve: [], error: error.message };
    });
    traces[side] = { question, answer };
  }
  return traces[side].answer;
}

/** Everything that the page draws for a state. */
export async function load({ definitions, events, view, selected }, ticks) {
  const windows = await ask("windows", { definitions, events, selected, view: { ...view, ticks } });
  const panels = await Promise.all(windows.panels.map(async (panel, side) =>
    ({ ...panel, trace: panel.picture && await traceOf(definitions[side], events, side) })));
  return { ...windows, panels };
}

export const readTime = async (controls, text) => (await ask("time", { controls, text })).time;
