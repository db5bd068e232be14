// What a script sees in tickloop's node profile.
/// <reference path="common/index.d.ts" />

declare var setTimeout: typeof import("node:timers").setTimeout;
declare var setInterval: typeof import("node:timers").setInterval;
