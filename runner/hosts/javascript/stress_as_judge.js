// Loaded first on Windows and macOS, so that a program finds its input where it does on a judge.
const fs = require("fs");
const process = require("process");

if (process.platform === "win32") {
  /** @type {(file: unknown) => boolean} */
  const isStdin = (file) => file === "/dev/stdin" || file === "./dev/stdin";
  const { createReadStream, existsSync, openSync, readFileSync } = fs;
  Object.assign(fs, {
    /** @type {typeof createReadStream} */
    createReadStream: (file, options) =>
      isStdin(file)
        ? createReadStream("", { ...(typeof options === "string" ? { encoding: options } : options), fd: 0 })
        : createReadStream(file, options),
    /** @type {typeof existsSync} */
    existsSync: (file) => isStdin(file) || existsSync(file),
    /** @type {typeof openSync} */
    openSync: (file, flags, mode) => (isStdin(file) ? 0 : openSync(file, flags, mode)),
    /** @type {(...parameters: Parameters<typeof readFileSync>) => string | Buffer} */
    readFileSync: (file, options) => readFileSync(isStdin(file) ? 0 : file, options),
  });
}
// Many programs read a file of their own unless this says "linux".
Object.defineProperty(process, "platform", { value: "linux" });
