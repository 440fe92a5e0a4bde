// Requests to the server. The paths are relative, so each carries the token of the page's own address.
import { tr } from "./dom.js";

const LARGEST_KEPT_ALIVE = 20000;

/** @type {(path: string, body?: unknown) => Promise<Response>} */
export async function request(path, body) {
  const text = JSON.stringify(body);
  // A small save still arrives if the tab is closed meanwhile.
  const keepalive = path === "problems" && text?.length < LARGEST_KEPT_ALIVE;
  const sending = { method: "POST", headers: { "content-type": "application/json" }, body: text, keepalive };
  const response = await fetch(`api/${path}`, body === undefined ? {} : sending).catch(() => undefined);
  if (!response || response.status === 403) {
    throw new Error(tr("stress has stopped. Start `stress ui` again, and open the address that it prints."));
  }
  if (response.status === 413) throw new Error(tr("That is too much text. The most is 8 MB."));
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @type {<T>(path: string, body?: unknown) => Promise<T>} */
export const ask = async (path, body) => (await request(path, body)).json();

/** @type {(id: string, job: Job) => AsyncGenerator<RunEvent>} */
export async function* eventsOf(id, job) {
  const body = /** @type {ReadableStream} */ ((await request(`problems/${id}/run`, job)).body);
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}

/** @type {(error: unknown) => string} */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
