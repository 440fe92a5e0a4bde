// Appended to a source with switched edits, which calls these functions before this text is reached. So they keep
// their state on `stressOrder` itself. It reads the order that runner/src/api/trial.rs writes for each run.
/* exported stressEdit, stressReach, stressWatch */

/** @typedef {{ edit: number, end: number, takesNotes: boolean, steps: number, values: number, lines: Set<number> }} Order */

/** @returns {Order} */
function stressOrder() {
  const self = /** @type {{ order?: Order }} */ (stressOrder);
  if (self.order) return self.order;
  const files = require("fs");
  const order = files.existsSync(".stress-trial") ? files.readFileSync(".stress-trial", "utf8") : "0 Infinity 0";
  const [edit, micros, takesNotes] = order.split(" ").map(Number);
  const end = Date.now() + micros / 1000;
  return (self.order = { edit, end, takesNotes: takesNotes === 1, steps: 0, values: 0, lines: new Set() });
}

/** @returns {number} The number of the edit that is switched on; 0 for none. */
function stressEdit() {
  return stressOrder().edit;
}

/** @param {string} note It is written at once, so that a crash or a kill loses nothing. */
function stressNote(note) {
  require("fs").writeFileSync(".stress-lines", `${note}\n`, { flag: "a" });
}

/** @param {number} line */
function stressReach(line) {
  const order = stressOrder();
  if (order.takesNotes && !order.lines.has(line)) {
    order.lines.add(line);
    stressNote(String(line));
  }
  if (++order.steps % 16384 === 0 && Date.now() > order.end) throw new Error("StressTrial$OutOfTime");
  return true;
}

/**
 * @param {number} line
 * @param {string} name
 * @param {() => unknown} read
 */
function stressWatch(line, name, read) {
  const [mostValues, longestValue] = [2000, 80];
  if (++stressOrder().values > mostValues) return;
  try {
    const value = read();
    const text = typeof value === "object" ? JSON.stringify(value).replaceAll(",", ", ") : String(value);
    const isShown = typeof value !== "function" && text.length <= longestValue && text !== "{}";
    if (isShown) stressNote(`${line} ${name} ${text.replaceAll("\n", " ")}`);
  } catch {
    // It has not been declared yet, or holds itself.
  }
}
