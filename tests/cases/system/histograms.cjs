const { createHistogram } = require("node:perf_hooks");

function show(histogram) {
  const { count, min, max, mean, stddev, exceeds, percentiles } = histogram.toJSON();
  console.log(count, min, max, mean, stddev.toPrecision(9), exceeds, histogram.percentile(99), histogram.minBigInt);
  console.log(JSON.stringify(percentiles));
}

const histogram = createHistogram();
show(histogram);
for (const value of [1, 5, 5, 2047, 2049, 100_000, 123_456_789n]) histogram.record(value);
show(histogram);

const coarse = createHistogram({ lowest: 10, highest: 5000, figures: 1 });
for (let value = 3; value < 20_000; value += 37) coarse.record(value);
show(coarse);
histogram.add(coarse);
show(histogram);
histogram.reset();
console.log(histogram.count);

for (const wrong of [() => histogram.record(0), () => histogram.percentile(0), () => createHistogram({ figures: 6 })]) {
  try {
    wrong();
  } catch (error) {
    console.log(error.message);
  }
}
