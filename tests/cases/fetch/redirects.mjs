import { text } from "node:stream/consumers";
import { serve, show } from "./support/servers.mjs";

let loops = 0;
async function answer(request, response) {
  const { pathname, searchParams } = new URL(request.url, "http://host");
  const body = await text(request);
  if (pathname === "/loop") return response.writeHead(302, { location: `/loop?${++loops}` }).end();
  if (pathname === "/misdirected") return response.writeHead(++loops < 3 ? 421 : 200).end();
  if (pathname !== "/echo") {
    const location = searchParams.get("to");
    return response.writeHead(Number(pathname.slice(1)), location === null ? {} : { location }).end("moved");
  }
  const { authorization, cookie, "content-type": type, "x-own": own } = request.headers;
  response.end(JSON.stringify({ method: request.method, body, type, authorization, cookie, own }));
}
const [home, away] = [await serve(answer), await serve(answer)];

function ask(label, path, init) {
  return show(label, async () => {
    const response = await fetch(home + path, init);
    return [response.status, response.type, response.redirected, response.url, await response.text()].join(" ");
  });
}

for (const status of [301, 302, 303, 307, 308]) {
  for (const method of ["POST", "PUT"]) await ask(`${status} ${method}`, `/${status}?to=/echo`, { method, body: "b" });
}
const headers = { authorization: "secret", cookie: "a=b", "x-own": "kept" };
await ask("same origin", "/302?to=/echo", { headers });
await ask("other origin", `/302?to=${away}/echo`, { headers });
await ask("away and back", `/302?to=${away}/302?to=${home}/echo`, { headers });
await ask("same-origin mode", `/302?to=${away}/echo`, { mode: "same-origin" });
await ask("no-cors mode", `/302?to=${away}/echo`, { mode: "no-cors" });
await ask("manual", "/302?to=/echo", { redirect: "manual" });
await ask("error", "/302?to=/echo", { redirect: "error" });
await ask("no location", "/302");
await ask("bad location", "/302?to=http://[");
await ask("other scheme", "/302?to=data:,a");
await ask("credentials", `/302?to=${away.replace("//", "//a:b@")}/echo`);
await ask("blob again", "/307?to=/echo", { method: "POST", body: new Blob(["blob"]) });
for (const status of [303, 307]) {
  await ask(`${status} stream`, `/${status}?to=/echo`, {
    method: "POST",
    body: new Blob(["b"]).stream(),
    duplex: "half",
  });
}
await ask("loop", "/loop");
console.log("requests in the loop:", loops);
loops = 0;
await ask("misdirected", "/misdirected");
console.log("requests that were misdirected:", loops);
