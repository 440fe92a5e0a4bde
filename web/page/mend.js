// The cause and the fix. They are a spoiler, so they stay hidden until they are asked for.
import { button, fill, h, tr, withNames } from "./dom.js";
import { run } from "./running.js";
import { announce, edit, state } from "./store.js";

const SUSPECTS_SHOWN = 3;

const isOfThisCode = () => state.outcome?.code === state.draft.solution.code;

export function markedLines() {
  const { outcome, showsCause } = state;
  if (!outcome?.counterexample || !showsCause || !isOfThisCode()) return [];
  const { why, counterexample } = outcome;
  const edited = (why?.edits ?? []).flatMap(({ line, before }) => before.split("\n").map((_, place) => line + place));
  const suspects = [...counterexample.causes.map((cause) => cause.line ?? 0), ...(why?.suspects.slice(0, SUSPECTS_SHOWN) ?? [])];
  if (edited.length > 0) return edited.map((line) => ({ line, kind: "wrong" }));
  return [...new Set(suspects)].filter(Boolean).map((line) => ({ line, kind: "suspect" }));
}

/** @type {(found: Counterexample, outcome: Outcome) => Child} */
export function causeAndFix(found, { why, code }) {
  // A run that has ended has its code. Until then, the causes are still being looked for.
  if (code === undefined || (found.causes.length === 0 && !found.can_be_explained)) return null;
  const reveal = () => {
    if (!isOfThisCode()) return run("search");
    if (found.can_be_explained && !why) void run("why");
    announce("outcome", { showsCause: true });
  };
  if (!state.showsCause) return h("div", "mend", button(tr("Show the cause and a fix"), reveal, "reveal"));
  const cause = (/** @type {Counterexample["causes"][0]} */ { line, message }) =>
    h("p", {}, line && h("strong", {}, tr("Line {line}:", { line }), " "), message);
  const pending = state.running && h("p", "quiet", tr("Looking for a fix…"));
  const explanation = why && (why.edits.length > 0 ? fix(why) : suspects(why, found, code));
  return h("div", { id: "cause", className: "mend" }, h("h3", {}, tr("Cause and fix")), found.causes.map(cause), explanation ?? pending);
}

/** @param {Why} why */
function fix({ edits, mending }) {
  const note = h("p", "quiet", tr("With that it passes this input and {cases} more.", { cases: mending.cases }));
  const apply = () => {
    if (!isOfThisCode()) return fill(note, tr("Your code has changed since. Run it again first."));
    const lines = state.draft.solution.code.split("\n");
    for (const { line, before, after } of [...edits].reverse()) {
      lines.splice(line - 1, before.split("\n").length, ...(after ? after.split("\n") : []));
    }
    edit((draft) => (draft.solution.code = lines.join("\n")));
    return run("search");
  };
  const change = (/** @type {LineEdit} */ { line, before, after }) => [
    h("p", {}, h("strong", {}, tr("Line {line}:", { line }))),
    h("div", "output", h("pre", "removed", before), after && h("pre", "added", after)),
  ];
  return [edits.map(change), h("div", "row", note, button(tr("Apply it and run again"), apply, "primary apply"))];
}

/** @type {(why: Why, found: Counterexample, code: string) => Child} */
function suspects({ rule, divergence, suspects, values, nearest_pass }, found, code) {
  const history = (/** @type {Why["values"][0]} */ { name, skipped, values }) =>
    h("pre", "quiet", `${name} = ${[...(skipped ? ["…"] : []), ...values].join(" → ")}`);
  const suspect = (/** @type {number} */ line) =>
    h("div", "output", h("pre", {}, `${line}  ${code.split("\n")[line - 1]?.trim()}`), values.filter((it) => it.line === line).map(history));
  /** @type {(title: string, input: string) => HTMLElement} */
  const side = (title, input) => h("div", {}, h("h3", {}, title), h("pre", "output", withNames(input, found.parameters)));
  return [
    h("p", {}, tr("No small edit was found that mends it.")),
    rule && h("p", {}, h("strong", {}, rule)),
    divergence && h("p", {}, tr("It first parts from the right solution on line {line}: {name} is {value}, not {expected}.", { ...divergence })),
    suspects.length > 0 && [h("h3", {}, tr("Suspects, likeliest first. None is shown to be wrong:")), suspects.slice(0, SUSPECTS_SHOWN).map(suspect)],
    nearest_pass && h("div", "sides", side(tr("It fails on"), found.input), side(tr("It passes on"), nearest_pass.input)),
  ];
}
