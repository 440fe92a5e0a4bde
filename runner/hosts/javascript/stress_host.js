// The warm host for JavaScript: `stress_host.js HARNESS SOURCE [ARGUMENT...]`, where HARNESS may be empty.
// It runs each case in a new context, and declines a program that needs more of Node than `stress_node.cjs` gives.
const fs = require("fs");
const path = require("path");
const process = require("process");
const vm = require("vm");
/** @type {typeof import("./stress_node.js")} */
// @ts-expect-error: stress writes that file out as `.cjs`.
const { imitateNode, isImitated } = require("./stress_node.cjs");

// On Windows, variables name two pipes in place of the descriptors.
const [REQUESTS, REPLIES] = [process.env.STRESS_REQUESTS, process.env.STRESS_REPLIES].map((pipe, place) =>
  pipe ? fs.openSync(pipe, "r+") : 200 + place,
);
const NO_SEED = -1n;
const [SPENT, DECLINED, SHARED_PROCESS] = [1, 2, 4];
// Peak memory never falls, so a host that has grown by this much makes way for a new one.
const MOST_GROWTH_KB = 48 << 10;
// Thrown in place of `process.exit`.
const EXIT = Symbol("exit");

const [harness, name, ...parameters] = process.argv.slice(2);
const file = path.resolve(name);
const source = fs.readFileSync(file, "utf8");
const canCatchExit = /\b(catch|finally)\b/.test(source);
const firstPeakKb = process.resourceUsage().maxRSS;
/** @type {{ earlierMicros: number, node: ReturnType<typeof imitateNode>, status?: number }} */
let run;

/** @param {number[]} fields */
function reply(...fields) {
  fs.writeSync(REPLIES, BigInt64Array.from(fields, BigInt));
}

/** @type {() => number} */
function cpuMicros() {
  const { user, system } = process.cpuUsage();
  return user + system;
}

/** @type {(flags: number) => void} */
function finish(flags) {
  const peakKb = process.resourceUsage().maxRSS;
  const isSpent = flags & SPENT || peakKb > firstPeakKb + MOST_GROWTH_KB;
  const status = run.status ?? run.node.process.exitCode ?? 0;
  reply((status & 0xff) << 8, cpuMicros() - run.earlierMicros, peakKb, flags | (isSpent ? SPENT : 0));
  if (isSpent) process.exit(0);
}

/** @type {() => never} */
function decline() {
  reply(0, 0, 0, DECLINED | SPENT);
  process.exit(0);
}

/** @type {(status: number) => void} */
function stop(status) {
  run.status ??= status;
  run.node.silence();
}

/** @type {(status?: number | string | null) => never} */
function exit(status) {
  stop(Number(status ?? run.node.process.exitCode ?? 0));
  if (canCatchExit) finish(SHARED_PROCESS | SPENT);
  throw EXIT;
}

// `undefined` for an ES module, which only Node itself can load.
/** @type {(text: string, filename: string) => vm.Script | undefined} */
function compile(text, filename) {
  const body = text.replace(/^#!/, "//");
  try {
    return new vm.Script(`(function (exports, require, module, __filename, __dirname) {${body}\n})`, { filename });
  } catch {
    return undefined;
  }
}

const scripts = [...(harness ? [compile(fs.readFileSync(harness, "utf8"), harness)] : []), compile(source, file)];
const canRunInProcess = scripts.every(Boolean) && !file.endsWith(".mjs") && isImitated(source);

/** @type {() => void} */
function serveOneRequest() {
  const request = new BigInt64Array(1);
  if (fs.readSync(REQUESTS, request) === 0) process.exit(0);
  if (!canRunInProcess) decline();
  if (request[0] !== NO_SEED) parameters[parameters.length - 1] = String(request[0]);

  const earlierMicros = cpuMicros();
  run = { earlierMicros, node: imitateNode([process.argv[0], file, ...parameters], exit, decline) };
  // Before Node 20.18 the constant is missing, and global names are then slower to look up.
  const context = vm.createContext(vm.constants?.DONT_CONTEXTIFY);
  Object.assign(context, run.node.globals, { global: vm.runInContext("globalThis", context) });
  for (const script of /** @type {vm.Script[]} */ (scripts)) {
    const main = { exports: {} };
    const mainRequire = Object.assign((/** @type {string} */ wanted) => run.node.require(wanted), { main });
    script.runInContext(context).call(main.exports, main.exports, mainRequire, main, file, path.dirname(file));
  }
}

process.on("uncaughtException", (error) => {
  if (run.status === undefined) {
    run.node.globals.console.error(error);
    stop(1);
  }
});

// A run is over when it leaves Node nothing to wait for.
process.on("beforeExit", () => {
  if (run) finish(SHARED_PROCESS);
  require("timers").setImmediate(serveOneRequest);
});

// Optimized code is lost with its context, so a short run is not worth optimizing. Other versions refuse the flag.
require("v8").setFlagsFromString("--interrupt-budget=2000000");
// No process id: the cases run in this process itself.
reply(0, 0, 0, 0);
