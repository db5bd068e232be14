// node-cache: expiry events from an unref'd sweep timer that is never closed.
const NodeCache = require("node-cache");
const { once } = require("events");

const cache = new NodeCache({ stdTTL: 600, checkperiod: 0.02 });
const profile = { name: "ann", roles: ["admin"], since: new Date(0) };
cache.set("profile", profile);
profile.roles.push("changed after set");
console.log(cache.get("profile"));

const guard = setTimeout(() => {
  console.log("sweep never ran");
  process.exitCode = 1;
}, 10_000);
once(cache, "expired").then(([key, value]) => {
  clearTimeout(guard);
  console.log("expired", key, value);
  const { hits, misses, keys } = cache.getStats();
  console.log(cache.keys(), { hits, misses, keys });
});
cache.set("otp", 123456, 0.03);
process.on("exit", (code) => console.log("exiting with", code));
