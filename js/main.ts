// Start-up: installs the globals, and exports what src/boundary/dispatcher.cpp calls.
import defer * as facts from "native:process";
// This comes first, so that every other unit gets the built-ins that it replaces.
import "./core/errors/install.ts";
import defer * as scripting from "./tickloop/app/scripting.ts";
import defer * as dates from "./core/clock/date.ts";
import defer * as random from "./core/clock/random.ts";
import defer * as recording from "./core/diagnostics/recording.ts";
import { installEngineTasks } from "./core/host/engine-tasks.ts";
import { defineLazy, defineProperty } from "./core/internal/primordials.ts";
import { settings } from "./core/internal/settings.ts";
import { queueMicrotask } from "./core/loop/ticks.ts";
import { repairEngine } from "./core/repairs/install.ts";
import defer * as buffer from "./node/buffer.ts";
import defer * as consoleModule from "./node/console.ts";
import defer * as processModule from "./node/process.ts";
import defer * as harness from "./node/test/harness.ts";
import defer * as timing from "./web/performance/performance.ts";
import { clearImmediate, setImmediate } from "./core/timers/immediate.ts";
import defer * as numeric from "./core/timers/numeric.ts";
import defer * as sleep from "./node/timers/sleep.ts";
import * as timeouts from "./core/timers/timeout.ts";
import { installWebGlobals } from "./web/globals.ts";

export { checkpoint, dispatch } from "./core/loop/dispatch.ts";
export { runSteps } from "./core/loop/steps.ts";

/** What util.promisify gives for `callbackForm`. */
function definePromiseForm(callbackForm: object, get: () => unknown): void {
  defineProperty(callbackForm, Symbol.for("nodejs.util.promisify.custom"), { get, enumerable: true });
}

function installTimers(): void {
  const { clearTimeout, clearInterval } = timeouts;
  const { setTimeout, setInterval } = settings.numericGlobalTimers ? numeric : timeouts;
  definePromiseForm(timeouts.setTimeout, () => sleep.setTimeout);
  if (settings.numericGlobalTimers) definePromiseForm(setTimeout, () => sleep.setTimeout);
  definePromiseForm(setImmediate, () => sleep.setImmediate);
  Object.assign(globalThis, { setTimeout, setInterval, setImmediate, clearTimeout, clearInterval, clearImmediate });
}

repairEngine();
installTimers();
installEngineTasks();
installWebGlobals();
Object.assign(globalThis, { global: globalThis, queueMicrotask });
defineProperty(globalThis, Symbol.toStringTag, { value: "global", configurable: true });
defineLazy(globalThis, "console", () => consoleModule.default);
defineLazy(globalThis, "process", () => processModule.default);
defineLazy(globalThis, "performance", () => timing.performance, true);
defineLazy(globalThis, "Buffer", () => buffer.default.Buffer);

if (settings.profile === "app") defineLazy(globalThis, "Script", () => scripting.default.Script);
if (settings.exposeGc) defineLazy(globalThis, "gc", () => facts.collectGarbage, true);
if (settings.recordsSites || settings.writesTraces) recording.record();
if (settings.isTestFile) harness.startHarness();
if (settings.clockIsInjected) dates.putDatesOnClock();
if (settings.randomSeed !== undefined) random.seedMathRandom(BigInt(settings.randomSeed));
