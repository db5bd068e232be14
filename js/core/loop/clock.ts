// The one clock under every way in which a script can tell the time.
import { scriptTime } from "native:loop";
import { settings } from "../internal/settings.ts";

/** Milliseconds since `timeOrigin`. */
export const now: () => number = scriptTime;

export const timeOrigin: number = settings.timeOrigin;
