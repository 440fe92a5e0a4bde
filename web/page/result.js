// What a run came to. A failure leads with its input and the two outputs.
import { request } from "./api.js";
import { button, copyButton, fill, h, tr, withNames } from "./dom.js";
import { figure, growthPlot, stepper } from "./figures.js";
import { causeAndFix } from "./mend.js";
import { run } from "./running.js";
import { edit, on, state } from "./store.js";

/** @param {() => unknown} loadExample */
export function resultPanel(loadExample) {
  const panel = h("section", { id: "result", className: "card", tabIndex: -1, ariaLabel: tr("Result") });
  const show = () => {
    const { outcome, running } = state;
    panel.dataset.status = outcome?.status ?? (running ? "running" : "empty");
    fill(panel, outcome ? describe(outcome) : running ? h("p", "quiet", tr("The result will show here.")) : welcome(loadExample));
  };
  on(["opened", "outcome"], show);
  on(["outcome"], () => state.outcome && !state.showsCause && panel.scrollIntoView({ block: "nearest" }));
  return panel;
}

/** @param {() => unknown} loadExample */
function welcome(loadExample) {
  return [
    h("h2", {}, tr("The judge says wrong, and shows no input?")),
    h("p", {}, tr("Paste the problem, your code and a right solution. stress finds the smallest input on which they differ.")),
    button(tr("Try an example"), loadExample),
  ];
}

/** @type {(kind: string, title: string, ...more: Child[]) => HTMLElement} */
const headline = (kind, title, ...more) => h("header", "headline", h("h2", `verdict ${kind}`, title), more);

/** @param {Outcome} outcome */
function describe(outcome) {
  const { status, counterexample, cases = 0, seconds = 0, message } = outcome;
  if (counterexample) return [failure(counterexample, outcome), notes(outcome)];
  if (status === "interrupted") {
    return [headline("doubt", tr("Stopped")), h("p", {}, tr("No counterexample had turned up in {cases} cases.", { cases }))];
  }
  if (status === "error") {
    const { draft, reading } = state;
    const hasOne = draft.reference.code.trim() || (typeof reading === "object" && reading?.has_a_reference);
    return [headline("doubt", tr("Could not test")), h("pre", "output message", message), !hasOne && waysToAReference(), notes(outcome)];
  }
  return [
    headline("good", tr("No counterexample")),
    h("p", {}, tr("Your code passed {cases} cases in {seconds} s.", { cases, seconds: seconds.toFixed(1) })),
    outcome.is_guessed && h("p", "notice doubt", tr("Only inputs about as small as the examples were tried.")),
    h("p", "quiet", tr("That is no proof: another run may still break it.")),
    notes(outcome),
  ];
}

function waysToAReference() {
  const ways = [
    tr("Write a brute force. It only has to be right on small inputs."),
    tr("Paste anyone's accepted solution, from a friend or a blog."),
    tr("Add a library of accepted solutions with `stress library add URL`, and give the problem's number."),
  ];
  return [h("h3", {}, tr("Three ways to get a right solution")), h("ol", {}, ways.map((way) => h("li", {}, way)))];
}

/** @param {Outcome} outcome */
function notes({ warnings = [], unjudged = [], references = [] }) {
  const lines = [
    ...unjudged.map(({ cases, reason }) => tr("Cases that were not judged: {cases}, because {reason}.", { cases, reason })),
    ...warnings,
    ...(references.length > 1 ? [tr("The answers are from {names}.", { names: references.join(", ") })] : []),
  ];
  return lines.length > 0 && h("ul", "notes", lines.map((line) => h("li", {}, line)));
}

/** @type {(found: Counterexample, outcome: Outcome) => Child} */
function failure(found, outcome) {
  const saved = found.is_saved && h("span", "quiet", tr("Saved, and tried first next time"));
  const growth = found.causes.find((cause) => cause.growth)?.growth;
  return [
    found.doubt ? headline("doubt", tr("They differ"), h("span", "quiet", found.verdict)) : headline("bad", found.verdict, saved),
    found.earlier_calls.map((call) => [h("h3", {}, tr("An earlier call in the same process:")), h("pre", "output", withNames(call, found.parameters))]),
    input(found),
    outputs(found),
    found.detail && h("pre", "output message", found.detail),
    found.stderr.trim() && h("details", {}, h("summary", {}, tr("Standard error")), h("pre", "output", found.stderr)),
    found.is_intermittent && h("p", "notice doubt", tr("It does not fail every time on this input.")),
    found.doubt && settle(found, outcome.unread ?? []),
    found.figures.length > 0 && h("div", "figures", found.figures.map(figure)),
    growth && growthPlot(growth),
    found.frames?.length ? stepper(found.frames) : null,
    causeAndFix(found, outcome),
  ];
}

/** @param {Counterexample} found */
function input({ input, parameters, is_cut, bytes, description }) {
  const address = `problems/${state.saved?.id}/input`;
  const whole = async () => (is_cut ? (await request(address)).text() : input);
  const download = is_cut && h("a", { href: `api/${address}`, download: "counterexample.txt" }, tr("Download"));
  const copy = copyButton(tr("Copy for the site's test box"), async () => (await whole()).trimEnd());
  // Programmers has a box for each argument.
  const argument = (/** @type {string} */ value, /** @type {number} */ place) =>
    h("div", "argument", h("code", "quiet", parameters[place]), h("pre", {}, value), copyButton(tr("Copy"), async () => (await whole()).split("\n")[place]));
  return [
    h("div", "row", h("h3", {}, tr("Counterexample")), download, copy),
    is_cut && h("p", "quiet", tr("It has {bytes} bytes, and only its start is shown.", { bytes }), " ", description),
    h("div", { id: "input", className: "output" }, parameters.length > 0 ? input.trimEnd().split("\n").map(argument) : h("pre", {}, input)),
  ];
}

/** @param {Counterexample} found */
function outputs({ expected, actual, difference }) {
  /** @type {(id: string, title: string, text: string, differing: string | null | undefined) => HTMLElement} */
  const side = (id, title, text, differing) => {
    const lines = text.trimEnd().split("\n");
    // An output that is cut may first differ beyond its end.
    const isBeyond = difference && difference.line > lines.length && differing;
    const shown = isBeyond ? [...lines.slice(0, 5), "…", differing] : lines;
    const marked = isBeyond ? shown.length : difference?.line;
    const body = text.trim() ? shown.map((line, place) => (place + 1 === marked ? h("mark", {}, line, "\n") : `${line}\n`)) : h("span", "quiet", tr("(nothing)"));
    return h("div", id, h("div", "row", h("h3", {}, title), id === "expected" && copyButton(tr("Copy"), () => text.trimEnd())), h("pre", { id, className: "output" }, body));
  };
  return h("div", "sides", expected !== null && side("expected", tr("Right answer"), expected, difference?.expected), side("actual", tr("Your output"), actual, difference?.actual));
}

/**
 * Only the user can say whether the problem allows the input.
 * @type {(found: Counterexample, unread: string[]) => HTMLElement}
 */
function settle({ doubt, uncertainty, example_rule }, unread) {
  const rule = h("input", { id: "rule", placeholder: example_rule ?? "distinct(a)", ariaLabel: tr("The rule that it breaks") });
  const addRule = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (!rule.value.trim()) return rule.focus();
    edit((draft) => draft.options.rules.push(rule.value.trim()));
    void run("search");
  };
  const isAboutTheInput = uncertainty !== "several-answers" && uncertainty !== "interpreter";
  return h(
    "div",
    "notice doubt",
    h("p", {}, tr("{reason}, so nobody is called wrong.", { reason: doubt ?? "" })),
    isAboutTheInput && [
      h("ul", {}, unread.map((line) => h("li", {}, line))),
      h("div", "row", h("span", {}, tr("Does the problem allow this input?")), button(tr("Yes: save it as a failure"), () => run("keep"), "keep")),
      h("form", { className: "row", onsubmit: addRule }, rule, h("button", { className: "add-rule" }, tr("No: add this rule and go on"))),
    ],
  );
}
