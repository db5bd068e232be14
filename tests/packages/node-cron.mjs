// node-cron: a task runs on the next second, and is then destroyed.
import cron from "node-cron";

console.log("valid:", String(cron.validate("*/5 * * * *")), String(cron.validate("61 * * * *")));
const ran = Promise.withResolvers();
const task = cron.schedule("* * * * * *", () => ran.resolve(), { timezone: "UTC" });
console.log("next run is", task.getNextRun() - Date.now() <= 1000 ? "within a second" : "late");
await ran.promise;
console.log("ran");
await task.destroy();
console.log("status:", await task.getStatus());
