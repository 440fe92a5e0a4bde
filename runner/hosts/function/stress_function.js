// The harness for a JavaScript function: one JSON value on a line for each argument, and the result as JSON.
// Node loads it before the source, whose last line then calls `stressCall`.
const process = require("process");

const MOST_NODES = 2000000;
const LINKS = { ListNode: ["next"], TreeNode: ["left", "right"] };

const lines = require("fs").readFileSync(0, "utf8").split("\n").slice(0, -1);
const answer = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);

globalThis.ListNode = function (val = 0, next = null) {
  Object.assign(this, { val, next });
};

globalThis.TreeNode = function (val = 0, left = null, right = null) {
  Object.assign(this, { val, left, right });
};

globalThis.stressCall = (solution, [returns, ...kinds]) => {
  const values = lines.map((line, place) => build(JSON.parse(line), kinds[place]));
  const result = solution(...values);
  answer(`${returns === "nothing" ? print(values[0], kinds[0]) : print(result, returns)}\n`);
};

function build(value, kind) {
  if (kind.includes("Node[]")) return value.map((item) => build(item, kind.slice(0, -2)));
  if (!LINKS[kind]) return value;
  const nodes = value.map((item) => (item === null ? null : new globalThis[kind](item)));
  let next = 1;
  for (const node of nodes.filter(Boolean)) {
    for (const link of LINKS[kind]) node[link] = nodes[next++] ?? null;
  }
  return nodes[0] ?? null;
}

function nodeValues(first) {
  const links = "left" in first ? LINKS.TreeNode : LINKS.ListNode;
  const nodes = [first];
  for (const node of nodes) {
    if (node) nodes.push(...links.map((link) => node[link]));
    if (nodes.length > MOST_NODES) throw new Error("the returned nodes form a cycle");
  }
  while (!nodes[nodes.length - 1]) nodes.pop();
  return nodes.map((node) => node?.val);
}

// JSON.stringify would refuse a BigInt, and print NaN as null.
function print(value, kind) {
  if (value === null || value === undefined) return LINKS[kind] ? "[]" : "null";
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object") return String(value);
  const items = "val" in value ? nodeValues(value) : value;
  if (Symbol.iterator in items) return `[${Array.from(items, (item) => print(item, kind.slice(0, -2))).join(", ")}]`;
  const entries = Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}: ${print(item, "")}`);
  return `{${entries.join(", ")}}`;
}
