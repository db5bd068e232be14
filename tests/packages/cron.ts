// cron: a job ticks every second until it stops itself.
import { CronJob } from "cron";

let ticks = 0;
const job: CronJob = CronJob.from({
  cronTime: "* * * * * *",
  timeZone: "Europe/Paris",
  onTick: () => {
    console.log("tick", ++ticks);
    if (ticks === 2) job.stop();
  },
  onComplete: () => console.log("stopped"),
});
console.log("active before start:", String(job.isActive));
job.start();
