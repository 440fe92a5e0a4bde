// Puts the page together, and opens the problem that was open last.
import { ask } from "./api.js";
import { fill, h, useMessages } from "./dom.js";
import { optionsBox, referenceBox, solutionBox, statementBox } from "./boxes.js";
import { readingPanel } from "./reading.js";
import { resultPanel } from "./result.js";
import { runBar } from "./running.js";
import { folderPanel, openNew, topBar } from "./navigation.js";
import { announce, emptyDraft, hasUnsavedEdits, on, open, state } from "./store.js";

/** @type {[Start, Summary[]]} */
const [start, problems] = await Promise.all([ask("start"), ask("problems")]);
useMessages(start.messages);
document.documentElement.lang = start.locale;

const trouble = h("p", { id: "trouble", className: "notice bad", role: "alert" });
on(["trouble"], () => fill(trouble, state.trouble));
addEventListener("beforeunload", (event) => hasUnsavedEdits() && event.preventDefault());

const boxes = h("div", "column", statementBox(), solutionBox(start.languages), referenceBox(start.languages), optionsBox());
const findings = h("div", "column", runBar(), resultPanel(() => openNew(start.example)), readingPanel(), folderPanel());
fill(document.body, topBar(start), trouble, h("main", {}, boxes, findings));
announce("opened");

const wanted = location.hash.slice(1);
const last = problems.find(({ id }) => id === wanted) ?? (wanted === "new" ? undefined : problems[0]);
await open(last?.id ?? emptyDraft());
document.body.dataset.ready = "true";
