// croner + toad-scheduler: plan runs across a daylight-saving change, run an interval job, leave an unref'd one behind.
import { Cron } from "croner";
import { AsyncTask, SimpleIntervalJob, ToadScheduler } from "toad-scheduler";

const standup = new Cron("30 9 * * MON-FRI", { timezone: "Europe/Berlin" });
console.log(standup.nextRuns(3, new Date("2030-03-28T12:00:00Z")));

const yearly = new Cron("2099-01-01T00:00:00", { timezone: "UTC", unref: true }, () => console.log("never"));
console.log("background job scheduled:", yearly.isRunning());

const scheduler = new ToadScheduler();
await new Promise<void>((resolve) => {
  let runs = 0;
  const task = new AsyncTask(
    "sync",
    async () => {
      if (++runs === 2) throw new Error("mirror offline");
      console.log("sync", runs);
      if (runs === 3) {
        scheduler.stop();
        resolve();
      }
    },
    (error: Error) => console.log("sync failed:", error.message),
  );
  scheduler.addSimpleIntervalJob(
    new SimpleIntervalJob({ milliseconds: 15 }, task, { id: "sync", preventOverrun: true }),
  );
});
console.log(scheduler.getById("sync").getStatus());

const report = new Cron("2098-01-01T00:00:00", { timezone: "UTC" }, () => console.log("report run by hand"));
await report.trigger();
report.stop(); // its timer is ref'd: the process would hang without this
