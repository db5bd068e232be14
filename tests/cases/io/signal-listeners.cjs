// Listeners get the name and number, may come and go, and do not hold the loop.
const { once } = require("node:events");

async function main() {
  const hold = setInterval(() => {}, 1000);
  for (const name of ["SIGUSR1", "SIGINT", "SIGTERM", "SIGHUP", "SIGUSR1"]) {
    const arrival = once(process, name);
    console.log(process.kill(process.pid, name === "SIGTERM" ? undefined : name), await arrival);
  }
  console.log(process.kill(process.pid, 0), process.listenerCount("SIGINT"));
  process.on("SIGINT", () => {}).on("SIGNUP", () => {});
  clearInterval(hold);
}
main();
