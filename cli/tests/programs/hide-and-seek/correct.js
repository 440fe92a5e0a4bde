// A correct solution.
const [n, k] = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(" ").map(Number);
const seen = new Int32Array(2 * Math.max(n, k) + 3);
const ways = seen.slice();
const queue = [n];
seen[n] = ways[n] = 1;
for (const at of queue) {
  for (const to of [at - 1, at + 1, 2 * at]) {
    if (to < 0 || to >= seen.length) continue;
    if (!seen[to]) {
      seen[to] = seen[at] + 1;
      queue.push(to);
    }
    if (seen[to] === seen[at] + 1) ways[to] += ways[at];
  }
}
console.log(`${seen[k] - 1}\n${ways[k]}`);
