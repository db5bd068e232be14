// The original loads node:http, node:net and timers of its own, which the web's classes do not need.
module.exports = loadUnit("fetch/undici/util");
