// What process says about itself and about time.
console.log(`${process}`, process.platform, typeof process.pid, process.argv[0] === process.execPath);
console.log(process.argv[1] === __filename, process.cwd().startsWith("/"), typeof process.versions.uv);
console.log(process.version === `v${process.versions.node}`, process.versions.node.split(".")[0]);
process.env.ADDED = 5;
console.log(process.env.ADDED === "5", delete process.env.ADDED, process.env.ADDED, "PATH" in process.env);
const memory = process.memoryUsage();
console.log(Object.keys(memory), memory.rss > 1e6, memory.heapUsed > 0, process.memoryUsage.rss() > 1e6);

const [mark, bigMark] = [process.hrtime(), process.hrtime.bigint()];
const [seconds, nanos] = process.hrtime([mark[0] - 1, 999_999_999]);
console.log(seconds >= 0, nanos >= 0 && nanos < 1e9, process.hrtime.bigint() > bigMark, process.uptime() > 0);
console.log(Math.abs(performance.timeOrigin + performance.now() - Date.now()) < 1000);
for (const bad of [1, [1]]) {
  try {
    process.hrtime(bad);
  } catch (error) {
    console.log(String(error));
  }
}
