// bottleneck: a refilling reservoir, a retry and a job expiry. It calls ref() on its heartbeat while jobs
// are queued and unref() when the queue empties, so both finishing and exiting depend on that toggle.
const Bottleneck = require("bottleneck");

async function main() {
  const limiter = new Bottleneck({
    maxConcurrent: 1,
    minTime: 5,
    reservoir: 3,
    reservoirRefreshAmount: 3,
    reservoirRefreshInterval: 250,
  });
  limiter.on("failed", (error, info) => {
    console.log("failed", info.options.id, error.message);
    if (info.retryCount === 0) return 10;
  });
  let flaky = true;
  const pages = await Promise.all(
    [1, 2, 3, 4, 5].map((page) =>
      limiter.schedule({ id: `page-${page}` }, async () => {
        if (page === 2 && flaky) {
          flaky = false;
          throw new Error("429");
        }
        return page * 100;
      }),
    ),
  );
  console.log(pages);

  const perHost = new Bottleneck.Group({ maxConcurrent: 1 });
  await perHost
    .key("slow")
    .schedule({ expiration: 20 }, () => new Promise(() => {}))
    .catch((error) => console.log(error instanceof Bottleneck.BottleneckError, error.message));
  console.log(perHost.keys());
}
main().then(() => console.log("done"));
