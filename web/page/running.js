// Starts and stops a run, and shows how far it is.
import { ask, eventsOf, messageOf } from "./api.js";
import { button, fill, h, tr } from "./dom.js";
import { announce, hasUnsavedEdits, on, save, state } from "./store.js";

/** @param {Job} job */
export async function run(job) {
  if (state.running) return;
  announce("running", { running: { job, phase: tr("Building"), done: 0, planned: 0 } });
  if (job !== "why") announce("outcome", { outcome: null, showsCause: false });
  try {
    await save();
    if (hasUnsavedEdits()) throw new Error(state.trouble);
    if (!state.saved) throw new Error(tr("Paste your code first."));
    const { id } = state.saved;
    for await (const { progress, outcome, is_last } of eventsOf(id, job)) {
      if (progress) announce("running", { running: { job, ...progress } });
      if (is_last) state.running = null;
      if (outcome) show(outcome, job);
    }
    /** @type {Opened} */
    const { cases } = await ask(`problems/${id}`);
    state.cases = cases;
  } catch (error) {
    show({ status: "error", message: messageOf(error) }, job);
  }
  announce("running", { running: null });
  announce("saved");
}

/** @type {(outcome: Outcome, job: Job) => void} */
function show(outcome, job) {
  // Trouble in the search for a fix takes nothing away from the counterexample.
  if (job === "why" && !outcome.counterexample) announce("trouble", { trouble: outcome.message ?? "" });
  announce("outcome", job === "why" && !outcome.counterexample ? {} : { outcome });
}

const stop = () => ask(`problems/${state.saved?.id}/stop`, null).catch(() => undefined);

export function runBar() {
  const action = button("", () => (state.running ? stop() : run("search")));
  const [bar, words] = [h("progress"), h("span", { id: "progress", role: "status" })];
  action.id = "run";
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) action.click();
  });
  on(["opened", "running"], () => {
    const { running } = state;
    action.className = running ? "large" : "large primary";
    fill(action, running ? tr("Stop") : tr("Find a counterexample"));
    bar.hidden = !running;
    if (running?.planned) bar.value = running.done / running.planned;
    else bar.removeAttribute("value");
    const count = running?.planned ? ` · ${running.done.toLocaleString("en")}` : "";
    fill(words, running ? running.phase + count : [h("kbd", {}, "Ctrl"), " + ", h("kbd", {}, "Enter")]);
  });
  return h("div", "run-bar", action, words, bar);
}
