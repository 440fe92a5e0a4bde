// The bar at the top, with the problems to open, and the panel that tells where this one is kept.
import { ask } from "./api.js";
import { button, copyButton, exampleTable, fill, h, tr } from "./dom.js";
import { edit, emptyDraft, on, open, state } from "./store.js";

const THEMES = ["light", "dark"];

/** @param {Draft} draft */
export async function openNew(draft) {
  await open(structuredClone(draft));
  edit(() => undefined);
}

/** @param {Start} start */
export function topBar({ built_in, example }) {
  const earlier = h("optgroup", { label: tr("Earlier problems") });
  const builtIn = built_in.map(({ name, title }) => h("option", { value: `/${name}` }, `${name}: ${title}`));
  const heading = h("option", { value: "" }, tr("Open a problem…"));
  const list = h("select", { id: "problems", ariaLabel: tr("Open a problem…") }, heading, earlier, h("optgroup", { label: tr("Built-in problems") }, builtIn));
  list.onchange = () => {
    const draft = emptyDraft();
    draft.options.problem = list.value.slice(1);
    if (list.value) void (list.value.startsWith("/") ? openNew(draft) : open(list.value));
  };
  on(["opened", "saved"], async () => {
    /** @type {Summary[]} */
    const problems = await ask("problems").then((it) => it, () => []);
    const name = (/** @type {Summary} */ { id, title, cases }) =>
      cases > 0 ? tr("{title} (saved cases: {cases})", { title: title || id, cases }) : title || id;
    fill(earlier, problems.map((problem) => h("option", { value: problem.id }, name(problem))));
    list.value = state.saved?.id ?? "";
  });

  const openers = [list, button(tr("New"), () => open(emptyDraft()), "new"), button(tr("Example"), () => openNew(example), "example")];
  on(["running"], () => openers.forEach((it) => (it.disabled = Boolean(state.running))));
  return h("header", "top", h("h1", {}, h("img", { src: "icon.svg", alt: "" }), "stress"), h("nav", {}, openers, themeButton()));
}

function themeButton() {
  const root = document.documentElement;
  const chosen = THEMES.find((theme) => theme === localStorage.getItem("theme"));
  if (chosen) root.dataset.theme = chosen;
  const flip = () => {
    const isDark = (root.dataset.theme ?? THEMES[Number(matchMedia("(prefers-color-scheme: dark)").matches)]) === "dark";
    localStorage.setItem("theme", (root.dataset.theme = THEMES[Number(!isDark)]));
  };
  return Object.assign(button("◐", flip), { ariaLabel: tr("Light or dark"), title: tr("Light or dark") });
}

export function folderPanel() {
  const [summary, body] = [h("summary"), h("div")];
  const panel = h("details", { id: "folder", className: "card" }, summary, body);
  on(["opened", "saved", "reading"], () => {
    const { saved, cases, reading } = state;
    panel.hidden = !saved;
    fill(summary, tr("Saved cases ({count}) and this problem's folder", { count: cases.length }));
    const line = (/** @type {string} */ text) => h("div", "row", h("pre", "output", text), copyButton(tr("Copy"), () => text));
    fill(
      body,
      cases.length > 0 && exampleTable(cases, (typeof reading === "object" && reading?.parameters) || []),
      saved && [h("p", "quiet", tr("It is an ordinary folder, and the command does the same run there.")), line(saved.folder)],
      saved?.command && line(saved.command),
    );
  });
  return panel;
}
