// The problem that is open. Each change is saved to its folder at once.
import { ask, messageOf } from "./api.js";

/** @typedef {"opened" | "saved" | "reading" | "outcome" | "running" | "trouble"} Change */

/** @type {() => Draft} */
export const emptyDraft = () => ({
  statement: "",
  html: null,
  solution: { code: "", language: null },
  reference: { code: "", language: null },
  spec: null,
  options: { problem: "", rules: [], seconds: "", tolerance: "", unordered: false },
});

export const state = {
  draft: emptyDraft(),
  saved: /** @type {Saved | null} */ (null),
  /** A string says why the problem could not be read. */
  reading: /** @type {Reading | string | null} */ (null),
  outcome: /** @type {Outcome | null} */ (null),
  cases: /** @type {Example[]} */ ([]),
  running: /** @type {(Progress & { job: Job }) | null} */ (null),
  showsCause: false,
  trouble: "",
};

const READING_DELAY = 250;
const changes = new EventTarget();
let [isUnsaved, saving, readingTimer, readings] = [false, Promise.resolve(), 0, 0];

/** @type {(wanted: Change[], listen: () => void) => void} */
export function on(wanted, listen) {
  for (const change of wanted) changes.addEventListener(change, listen);
}

/** @type {(change: Change, values?: Partial<typeof state>) => void} */
export function announce(change, values = {}) {
  Object.assign(state, values);
  changes.dispatchEvent(new Event(change));
}

/** @type {(change: (draft: Draft) => void) => void} */
export function edit(change) {
  change(state.draft);
  isUnsaved = true;
  void save();
}

/** Ends once every edit so far is saved, or has failed to be. */
export function save() {
  return (saving = saving.then(async () => {
    if (!isUnsaved) return;
    isUnsaved = false;
    try {
      /** @type {Saved} */
      const saved = await ask("problems", { id: state.saved?.id, revision: state.saved?.revision, draft: state.draft });
      history.replaceState(null, "", `#${saved.id}`);
      announce("saved", { saved });
      announce("trouble", { trouble: "" });
      clearTimeout(readingTimer);
      readingTimer = setTimeout(read, READING_DELAY);
    } catch (error) {
      isUnsaved = true;
      announce("trouble", { trouble: messageOf(error) });
    }
  }));
}

export const hasUnsavedEdits = () => isUnsaved;

async function read() {
  const [{ draft, saved }, number] = [state, ++readings];
  const isDescribed = draft.statement.trim() || draft.options.problem.trim() || draft.spec !== null;
  /** @type {Reading | string | null} */
  let reading = null;
  if (saved && isDescribed) reading = await ask(`problems/${saved.id}/reading`).then((it) => it, messageOf);
  if (number === readings) announce("reading", { reading });
}

/** @param {string | Draft} problem The id of an earlier one, or a new one. */
export async function open(problem) {
  await save();
  const fresh = { saved: null, outcome: null, cases: [], reading: null, showsCause: false };
  try {
    const opened = typeof problem === "string" ? await ask(`problems/${problem}`) : { draft: problem };
    announce("opened", { ...fresh, .../** @type {Opened} */ (opened) });
    history.replaceState(null, "", `#${state.saved?.id ?? "new"}`);
    await read();
  } catch (error) {
    announce("trouble", { trouble: messageOf(error) });
  }
}
