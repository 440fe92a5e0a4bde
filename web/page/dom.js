// Makes elements and messages. A string only ever becomes a text node, so nothing that is shown can be markup.

/** @type {Record<string, string>} */
let messages = {};

/** @param {Record<string, string>} catalogue */
export function useMessages(catalogue) {
  messages = catalogue;
}

/**
 * A message in the language in use.
 * @param {string} english
 * @param {Record<string, string | number>} values
 */
export function tr(english, values = {}) {
  const shown = (/** @type {string | number} */ value) => value.toLocaleString("en");
  return (messages[english] ?? english).replace(/\{(\w+)\}/g, (_, name) => shown(values[name]));
}

/**
 * Replaces what an element holds.
 * @template {Element} T
 * @param {T} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  /** @type {(child: Child) => (Node | string)[]} */
  const nodes = (child) => {
    if (Array.isArray(child)) return child.flatMap(nodes);
    return typeof child === "number" ? [String(child)] : child ? [child] : [];
  };
  element.replaceChildren(...nodes(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties A string is the class.
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, properties = {}, ...children) {
  const own = typeof properties === "string" ? { className: properties } : properties;
  const element = document.createElement(tag);
  Object.assign(element, own);
  return fill(element, ...children);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return fill(element, ...children);
}

/** @type {(label: string, onclick: () => unknown, className?: string) => HTMLButtonElement} */
export const button = (label, onclick, className = "") => h("button", { type: "button", className, onclick }, label);

/** @type {(label: string, text: () => string | Promise<string>, className?: string) => HTMLButtonElement} */
export function copyButton(label, text, className = "small") {
  const copy = async () => {
    await navigator.clipboard.writeText(await text());
    element.textContent = tr("Copied");
    setTimeout(() => (element.textContent = label), 1200);
  };
  const element = button(label, copy, className);
  return element;
}

/**
 * An input, with the name of each argument if it is a function's.
 * @type {(input: string, parameters: string[]) => string}
 */
export function withNames(input, parameters) {
  const lines = input.trimEnd().split("\n");
  return lines.map((line, place) => (parameters[place] ? `${parameters[place]} = ${line}` : line)).join("\n");
}

/** @type {(examples: Example[], parameters: string[]) => HTMLElement} */
export function exampleTable(examples, parameters) {
  const row = (/** @type {Example} */ { input, answer }) =>
    h("tr", {}, h("td", {}, h("pre", {}, withNames(input, parameters))), h("td", {}, h("pre", {}, answer ?? "")));
  return h("table", "pairs", h("tr", {}, h("th", {}, tr("Input")), h("th", {}, tr("Answer"))), examples.map(row));
}
