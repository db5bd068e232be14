// What the two profiles share.
/// <reference lib="esnext" />
/// <reference path="assert.d.ts" />
/// <reference path="console.d.ts" />
/// <reference path="data.d.ts" />
/// <reference path="diagnostics.d.ts" />
/// <reference path="events.d.ts" />
/// <reference path="modules.d.ts" />
/// <reference path="net.d.ts" />
/// <reference path="observing.d.ts" />
/// <reference path="process.d.ts" />
/// <reference path="stream.d.ts" />
/// <reference path="text.d.ts" />
/// <reference path="timers.d.ts" />
/// <reference path="unprefixed.d.ts" />
/// <reference path="util.d.ts" />
/// <reference path="web-streams.d.ts" />
