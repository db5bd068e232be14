// Loads the example service with every kind of client, for ten minutes or the given number of seconds. It fails if a
// request is lost, if either process keeps descriptors or memory, or if the service does not then end by itself.
//
//     build/tickloop bench/service/soak.ts [SECONDS]
import { execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { type Client, clientsFor } from "./clients.ts";

const seconds = Number(process.argv[2] ?? 600);
const PERIODS = 10;
const CLIENTS_OF_EACH_KIND = 3;
const PATIENCE_MS = 60_000;
const ALLOWED_GROWTH = 1.25;

const folder = mkdtempSync(`${tmpdir()}/soak-`);
const makeCertificate =
  "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem " +
  "-subj /CN=soak -addext subjectAltName=IP:127.0.0.1";
execFileSync("openssl", makeCertificate.split(" "), { cwd: folder, stdio: "pipe" });

const service = fork(`${import.meta.dirname}/server.ts`, [folder]);
const ending = once(service, "exit");
process.on("exit", () => {
  service.kill();
  rmSync(folder, { recursive: true });
});
const [ports] = await once(service, "message");
const clients = Object.entries(clientsFor(ports, readFileSync(`${folder}/cert.pem`, "utf8")));
const tallies = Object.fromEntries(clients.map(([kind]) => [kind, { made: 0, lost: 0 }]));
const pids = [service.pid as number, process.pid];
let lastId = 0;

async function runUntil(end: number, kind: string, client: Client): Promise<void> {
  while (performance.now() < end) {
    const { promise: overdue, reject } = Promise.withResolvers<never>();
    const timer = setTimeout(reject, PATIENCE_MS, "no answer");
    tallies[kind].made++;
    await Promise.race([client(++lastId), overdue]).catch((error) => {
      if (tallies[kind].lost++ === 0) console.error(`Lost a request (${kind}):`, error);
    });
    clearTimeout(timer);
  }
}

function residentMib(pid: number): number {
  return Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}

/** The fewest that are seen while the connections that were only kept for later close. */
async function descriptorsAtRest(): Promise<number[]> {
  let fewest = pids.map(() => Infinity);
  for (let round = 0; round < 4; round++) {
    service.send("close what is idle");
    await sleep(400);
    fewest = pids.map((pid, side) => Math.min(fewest[side], readdirSync(`/proc/${pid}/fd`).length));
  }
  return fewest;
}

console.log("| Requests | Service | Clients |\n| --- | --- | --- |");
const periods: { memory: number[]; descriptors: number[] }[] = [];
while (periods.length < PERIODS) {
  const end = performance.now() + (seconds * 1000) / PERIODS;
  let memory = pids.map(residentMib);
  const sampler = setInterval(() => (memory = pids.map((pid, side) => Math.max(memory[side], residentMib(pid)))), 250);
  const runs = clients.flatMap(([kind, client]) =>
    Array.from({ length: CLIENTS_OF_EACH_KIND }, () => runUntil(end, kind, client)),
  );
  await Promise.all(runs);
  clearInterval(sampler);
  const descriptors = await descriptorsAtRest();
  periods.push({ memory, descriptors });
  const cells = memory.map((mib, side) => `${mib.toFixed(0)} MiB, ${descriptors[side]} descriptors`);
  console.log(`| ${lastId.toLocaleString("en")} | ${cells.join(" | ")} |`);
}
console.table(tallies);

const faults = Object.keys(tallies).flatMap((kind) => (tallies[kind].lost > 0 ? `lost requests (${kind})` : []));
for (const [side, name] of ["service", "clients"].entries()) {
  const peak = (some: typeof periods) => Math.max(...some.map(({ memory }) => memory[side]));
  const growth = peak(periods.slice(-3)) / peak(periods.slice(0, 4));
  console.log(`The last peak of memory over the first, in the ${name}: ${growth.toFixed(2)}`);
  if (growth > ALLOWED_GROWTH) faults.push(`memory grew in the ${name}`);
  const counts = periods.map(({ descriptors }) => descriptors[side]);
  if (counts[PERIODS - 1] > counts[0]) {
    faults.push(`descriptors leaked in the ${name}`);
    execFileSync("ls", ["-l", `/proc/${pids[side]}/fd`], { stdio: "inherit" });
  }
}

service.disconnect();
const [status] = await Promise.race([ending, sleep(PATIENCE_MS, ["still running"], { ref: false })]);
if (status !== 0) faults.push(`the service did not end cleanly (${status})`);
console.log(faults.length === 0 ? "Passed" : `Failed: ${faults.join(", ")}`);
process.exit(faults.length === 0 ? 0 : 1);
