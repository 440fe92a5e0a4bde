// The three boxes: the problem, the user's code, and a right solution.
import { ask, messageOf } from "./api.js";
import { fill, h, tr } from "./dom.js";
import { editor } from "./editor.js";
import { markedLines } from "./mend.js";
import { announce, edit, on, state } from "./store.js";

/** @type {(number: number, title: string, tools: Child, ...body: Child[]) => HTMLElement} */
const box = (number, title, tools, ...body) =>
  h("section", "card box", h("header", {}, h("h2", {}, h("span", "step", number), title), tools), body);

export function statementBox() {
  const placeholder = tr("Select the whole problem on its site, copy it, and paste it here.");
  const area = h("textarea", { id: "statement", className: "prose", placeholder, ariaLabel: tr("The problem") });
  area.oninput = () => edit((draft) => Object.assign(draft, { statement: area.value, html: null }));
  area.onpaste = async (event) => {
    const [html, plain] = ["text/html", "text/plain"].map((type) => event.clipboardData?.getData(type));
    const replacesAll = area.selectionEnd - area.selectionStart >= area.value.trim().length;
    if (!html || !replacesAll) return;
    event.preventDefault();
    try {
      area.value = await ask("paste", html);
      edit((draft) => Object.assign(draft, { statement: area.value, html }));
    } catch (error) {
      area.value = plain ?? "";
      announce("trouble", { trouble: messageOf(error) });
      edit((draft) => Object.assign(draft, { statement: area.value, html: null }));
    }
  };
  on(["opened"], () => (area.value = state.draft.statement));
  return box(1, tr("The problem"), null, area);
}

/** @type {(role: Role, label: string, placeholder: string, languages: string[]) => [ReturnType<typeof editor>, Node]} */
function source(role, label, placeholder, languages) {
  const code = editor({ id: role, label, placeholder, onInput: (text) => edit((draft) => (draft[role].code = text)) });
  const automatic = h("option", { value: "" });
  const choices = languages.map((name) => h("option", { value: name }, name));
  const choice = h("select", { id: `${role}-language`, ariaLabel: tr("Language") }, automatic, choices);
  choice.onchange = () => edit((draft) => (draft[role].language = choice.value || null));
  on(["opened", "saved"], () => {
    const language = state.draft[role].code.trim() && state.saved?.recognized[role];
    fill(automatic, language ? tr("{language} (recognised)", { language }) : tr("Language"));
    choice.value = state.draft[role].language ?? "";
    code.show(state.draft[role].code);
  });
  return [code, choice];
}

/** @param {string[]} languages */
export function solutionBox(languages) {
  const [code, choice] = source("solution", tr("My code"), tr("Paste the code that the judge says is wrong."), languages);
  on(["opened", "outcome"], () => {
    const marks = markedLines();
    code.mark(marks);
    if (marks.length > 0) code.scrollTo(marks[0].line);
  });
  return box(2, tr("My code"), choice, code.element);
}

/** @param {string[]} languages */
export function referenceBox(languages) {
  const placeholder = tr("Paste a slow but sure brute force, or anyone's accepted solution.");
  const [code, choice] = source("reference", tr("A right solution"), placeholder, languages);
  const found = h("datalist", { id: "found" });
  const number = h("input", { id: "number", placeholder: "programmers/42885, leetcode/35, 1753", autocomplete: "off" });
  number.setAttribute("list", found.id);
  number.oninput = async () => {
    const typed = number.value;
    edit((draft) => (draft.options.problem = typed));
    /** @type {{ name: string, title: string | null }[]} */
    const problems = typed.length > 1 ? await ask("find", typed).then((it) => it, () => []) : [];
    if (number.value === typed) fill(found, problems.map(({ name, title }) => h("option", { value: name }, title)));
  };
  on(["opened"], () => (number.value = state.draft.options.problem));
  const instead = h("label", "field", tr("Or the problem's number, if a library has it"), number, found);
  return box(3, tr("A right solution"), choice, code.element, instead);
}

export function optionsBox() {
  /** @type {(name: "seconds" | "tolerance", label: string, placeholder: string) => HTMLElement} */
  const field = (name, label, placeholder) => {
    const input = h("input", { id: name, placeholder, inputMode: "decimal" });
    input.oninput = () => edit((draft) => (draft.options[name] = input.value));
    on(["opened"], () => (input.value = state.draft.options[name]));
    return h("label", "field", label, input);
  };
  const unordered = h("input", { type: "checkbox" });
  unordered.onchange = () => edit((draft) => (draft.options.unordered = unordered.checked));
  on(["opened"], () => (unordered.checked = state.draft.options.unordered));
  return h(
    "details",
    "card options",
    h("summary", {}, tr("Options, where the problem does not say")),
    field("seconds", tr("Time limit in seconds"), "2"),
    field("tolerance", tr("Allowed error"), "1e-6"),
    h("label", "field", tr("The answer may come in any order"), unordered),
  );
}
