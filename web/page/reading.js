// What was read from the problem: its examples, each constraint beside its rule, and the spec to edit.
import { button, exampleTable, fill, h, tr, withNames } from "./dom.js";
import { editor } from "./editor.js";
import { edit, on, state } from "./store.js";

export function readingPanel() {
  const spec = editor({ id: "spec", label: tr("The spec"), placeholder: "n: 1..100", onInput: editSpec });
  const [summary, mistake, samples] = [h("div"), h("div", { role: "status" }), h("div")];
  const editing = h("details", { id: "spec-details" }, h("summary", {}, tr("Edit the spec")), spec.element, mistake);
  const panel = h("section", { id: "reading", className: "card" }, summary, editing, samples);

  on(["opened", "reading"], () => {
    const { reading, draft } = state;
    const read = typeof reading === "string" ? null : reading;
    panel.hidden = reading === null || (read?.examples.length === 0 && read.spec === null && draft.spec === null);
    fill(summary, h("h2", {}, tr("What was read")), read ? describe(read) : h("pre", "notice bad", String(reading)), addedRules());
    spec.show(draft.spec ?? read?.spec ?? "");
    editing.open ||= Boolean(read?.mistake);
    fill(mistake, read?.mistake && showMistake(read.mistake, spec), draft.spec !== null && ownSpecNote());
    if (!read?.mistake) spec.mark([]);
    const inputs = read?.samples.map((input) => h("pre", "sample", withNames(input, read.parameters))) ?? [];
    fill(samples, inputs.length > 0 && [h("h3", {}, tr("Inputs like these will be tried")), h("div", "samples", inputs)]);
  });
  return panel;
}

/** @param {string} text */
function editSpec(text) {
  edit((draft) => (draft.spec = text));
}

/** @param {Reading} reading */
function describe({ examples, parameters, rules, unread, is_guessed }) {
  const ruleRow = (/** @type {Reading["rules"][0]} */ { rule, sources }) =>
    h("tr", {}, h("td", {}, sources.map((line) => h("div", {}, line))), h("td", {}, h("pre", {}, rule)));
  const unreadRow = (/** @type {string} */ line) => h("tr", "unread", h("td", {}, line), h("td", {}, tr("Not read")));
  const heading = h("tr", {}, h("th", {}, tr("Constraint")), h("th", {}, tr("Rule")));
  return [
    examples.length > 0 && exampleTable(examples, parameters),
    rules.length + unread.length > 0 && h("table", "pairs", heading, rules.map(ruleRow), unread.map(unreadRow)),
    is_guessed && h("p", "notice doubt", tr("No constraints were read, so the inputs are guessed from the examples.")),
  ];
}

function addedRules() {
  const remove = (/** @type {number} */ place) => edit((draft) => draft.options.rules.splice(place, 1));
  const row = (/** @type {string} */ rule, /** @type {number} */ place) =>
    h("div", "row", h("code", {}, rule), button(tr("Remove"), () => remove(place), "small"));
  const { rules } = state.draft.options;
  return rules.length > 0 && [h("h3", {}, tr("Rules that you added")), rules.map(row)];
}

function ownSpecNote() {
  const note = tr("Your spec counts as the whole truth, so it needs a rule for each line that was not read.");
  return h("div", "row", h("p", "quiet", note), button(tr("Undo my edits"), () => edit((draft) => (draft.spec = null)), "small"));
}

/** @type {(mistake: NonNullable<Reading["mistake"]>, spec: ReturnType<typeof editor>) => HTMLElement} */
function showMistake({ start, end, message, help }, spec) {
  const text = spec.area.value;
  const [before, after] = [text.slice(0, start).split("\n"), text.slice(end).split("\n")[0]];
  spec.mark([{ line: before.length, kind: "wrong" }]);
  const line = h("pre", {}, before.at(-1), h("mark", {}, text.slice(start, end) || " "), after);
  const element = h("div", "notice bad", h("strong", {}, message), line, help);
  line.onclick = () => {
    spec.area.focus();
    spec.area.setSelectionRange(start, end);
  };
  return element;
}
