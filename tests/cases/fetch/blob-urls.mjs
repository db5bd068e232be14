import { resolveObjectURL } from "node:buffer";
import { show } from "./support/servers.mjs";

const url = URL.createObjectURL(new Blob(["0123456789"], { type: "text/plain" }));
console.log(/^blob:nodedata:[\da-f-]{36}$/.test(url), resolveObjectURL(url).size);

function ask(label, init) {
  return show(label, async () => {
    const response = await fetch(url, init);
    return `${response.status} ${[...response.headers].join(" ")} ${await response.text()}`;
  });
}

await ask("whole");
for (const range of ["bytes=2-4", "bytes=8-", "bytes=-3", "bytes=5-99", "bytes=10-", "lines=1"]) {
  await ask(range, { headers: { range } });
}
await ask("POST", { method: "POST" });
URL.revokeObjectURL(url);
await ask("revoked");
await show("no blob", () => URL.createObjectURL("text"));
console.log(
  [Headers, Request, Response, FormData, WebSocket, CloseEvent, ErrorEvent, fetch].map(({ name }) => name).join(),
);
