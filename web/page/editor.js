// A box for code, with numbered lines that can be marked.
import { fill, h } from "./dom.js";

const INDENT = "    ";

/** @param {{ id: string, label: string, placeholder: string, onInput: (text: string) => void }} options */
export function editor({ id, label, placeholder, onInput }) {
  const area = h("textarea", { id, placeholder, ariaLabel: label, spellcheck: false, wrap: "off", autocapitalize: "off" });
  const [numbers, bands] = [h("pre", "numbers"), h("div", "bands")];
  const follow = () => (numbers.style.translate = bands.style.translate = `0 ${-area.scrollTop}px`);
  const renumber = () => fill(numbers, Array.from(area.value.split("\n"), (_, place) => place + 1).join("\n"));
  let leavesOnTab = true;

  area.onscroll = follow;
  area.oninput = () => {
    fill(bands);
    renumber();
    onInput(area.value);
  };
  // Tab indents only once the user has typed or clicked here, and Escape undoes that, so the keyboard is never trapped.
  area.onblur = () => (leavesOnTab = true);
  area.onpointerdown = () => (leavesOnTab = false);
  area.onkeydown = (event) => {
    if (event.key !== "Tab") {
      leavesOnTab = event.key === "Escape" || (leavesOnTab && event.key === "Shift");
    } else if (!leavesOnTab && !event.shiftKey) {
      event.preventDefault();
      // Unlike setting the value, this can be undone.
      document.execCommand("insertText", false, INDENT);
    }
  };

  return {
    element: h("div", "editor", h("div", { ariaHidden: "true" }, bands, numbers), area),
    area,
    /** @param {string} text */
    show(text) {
      if (area.value !== text) area.value = text;
      renumber();
    },
    /** @param {{ line: number, kind: string }[]} marks */
    mark(marks) {
      const band = (/** @type {{ line: number, kind: string }} */ { line, kind }) => {
        const element = h("div", `band ${kind}`);
        element.style.setProperty("--line", String(line - 1));
        return element;
      };
      fill(bands, marks.map(band));
      follow();
    },
    /** @param {number} line */
    scrollTo(line) {
      area.scrollTop = (line - 4) * parseFloat(getComputedStyle(area).lineHeight);
    },
  };
}
