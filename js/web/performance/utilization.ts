// performance.eventLoopUtilization().
import { idleTime, loopStartTime } from "native:usage";
import { settings } from "../../core/internal/settings.ts";
import { now } from "../../core/loop/clock.ts";

export interface Utilization {
  idle: number;
  active: number;
  utilization: number;
}

function shares(idle: number, active: number): Utilization {
  return { idle, active, utilization: active / (idle + active) };
}

/** Since the loop began, since `earlier`, or from `earliest` to `earlier`. */
export function eventLoopUtilization(earlier?: Utilization, earliest?: Utilization): Utilization {
  const start = loopStartTime();
  if (start === undefined) return { idle: 0, active: 0, utilization: 0 };
  if (earlier && earliest) return shares(earlier.idle - earliest.idle, earlier.active - earliest.active);
  const elapsed = now() - start;
  // On a virtual or manual clock, callbacks take no time.
  const idle = settings.clockIsInjected ? elapsed : idleTime();
  return shares(idle - (earlier?.idle ?? 0), elapsed - idle - (earlier?.active ?? 0));
}
