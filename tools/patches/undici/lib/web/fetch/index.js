// WebSocket opens its connection through tickloop's fetch.
module.exports = loadUnit("fetch/handshake");
