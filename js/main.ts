// Start-up: installs the globals, and exports what src/boundary/dispatcher.cpp calls.
import defer * as facts from "native:process";
import defer * as scripting from "./tickloop/app/scripting.ts";
import defer * as dates from "./core/clock/date.ts";
import defer * as random from "./core/clock/random.ts";
import defer * as recording from "./core/diagnostics/recording.ts";
import { installStackTraces } from "./core/errors/stack.ts";
import { replaceStandard } from "./core/internal/originals.ts";
import { installEngineTasks } from "./core/host/engine-tasks.ts";
import { apply, defineLazy, defineProperty } from "./core/internal/primordials.ts";
import { settings } from "./core/internal/settings.ts";
import { queueMicrotask } from "./core/loop/ticks.ts";
import defer * as iteration from "./core/modules/async-iteration.ts";
import defer * as disposables from "./core/modules/disposable-stack.ts";
import defer * as buffer from "./node/buffer.ts";
import defer * as consoleModule from "./node/console.ts";
import defer * as processModule from "./node/process.ts";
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

/** Each of the units named here says what is wrong with the engine's own. */
function repairLanguage(): void {
  const Stack = AsyncDisposableStack;
  defineLazy(globalThis, "AsyncDisposableStack", () => disposables.repairUse(Stack));

  const original = Array.fromAsync;
  const statics = {
    fromAsync(items: unknown, ...rest: unknown[]): unknown {
      return apply(original, this, [iteration.asAsyncIterable(items) ?? items, rest[0], rest[1]]);
    },
  };
  replaceStandard(Array, "fromAsync", statics.fromAsync);
}

repairLanguage();
installStackTraces();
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
if (settings.clockIsInjected) dates.putDatesOnClock();
if (settings.randomSeed !== undefined) random.seedMathRandom(BigInt(settings.randomSeed));
