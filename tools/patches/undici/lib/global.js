// The original installs undici's Agent, which needs WebAssembly.
module.exports = loadUnit("fetch/dispatcher");
