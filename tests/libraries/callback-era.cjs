// Libraries from before promises and modules, which find their scheduler by testing for features.
const async = require("async");
const Bluebird = require("bluebird");
const debug = require("debug");
const { debounce, throttle } = require("lodash");
const schedule = require("node-schedule");

async function main() {
  const queue = async.queue((task, done) => async.setImmediate(done, null, task * 2), 2);
  console.log(await Promise.all([1, 2, 3].map((task) => queue.pushAsync(task))));

  const slow = Bluebird.delay(1)
    .then(() => new Bluebird(() => {}))
    .timeout(2);
  console.log(await slow.catch(Bluebird.TimeoutError, (error) => error.stack.split("\n")[0]));

  await new Promise((resolve) => {
    const settled = debounce((value) => resolve(console.log("debounced", value)), 5);
    const paced = throttle((value) => console.log("throttled", value), 5, { trailing: false });
    paced("first");
    for (const value of [1, 2, 3]) settled(value);
  });

  await new Promise((resolve) => {
    const everySecond = schedule.scheduleJob("* * * * * *", () => resolve(everySecond.cancel()));
  });
  console.log("scheduled", debug("quiet").enabled);
}

main();
