// fetch takes nothing from the global object, even if that was emptied before its first use.
import { serve } from "./support/servers.mjs";

const origin = await serve((request, response) => request.pipe(response));
const { log } = console;
const names = `setTimeout clearTimeout setInterval setImmediate clearImmediate queueMicrotask performance Date process
  Buffer URL URLSearchParams ReadableStream TransformStream TextEncoder TextDecoder Blob File AbortController AbortSignal
  DOMException Event EventTarget Headers Request Response Promise Map WeakRef FinalizationRegistry WebAssembly`;
for (const name of names.split(/\s+/)) globalThis[name] = undefined;
for (const method of ["push", "shift", "includes", "map", "at", "splice"]) Array.prototype[method] = undefined;

for (let count = 0; count < 2; count++) log(await (await fetch(origin, { method: "POST", body: "text" })).text());
const body = new FormData();
body.append("name", "value");
const response = await fetch(origin, { method: "POST", body });
for await (const chunk of response.clone().body) if (chunk.length === 0) log("an empty chunk");
log((await response.blob()).size);
