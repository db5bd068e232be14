// Reactive streams: 10,000 intervals of 1 to 3 ms, whose every value restarts a time-out.
const { count, interval, mergeMap, range, take, timeout } = require("rxjs");
const streams = Number(process.argv[2] ?? 10_000);
const start = performance.now();

range(0, streams)
  .pipe(
    mergeMap((index) => interval(1 + (index % 3)).pipe(timeout(30_000), take(20))),
    count(),
  )
  .subscribe((values) => console.log(JSON.stringify({ ns: ((performance.now() - start) * 1e6) / values })));
