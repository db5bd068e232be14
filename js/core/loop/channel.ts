// The memory that script shares with the loop. src/loop/channel.hpp defines it and says what each part means.

type LayoutName =
  | "COMMAND_COUNT"
  | "DUE_COUNT"
  | "DUE_CURSOR"
  | "HOLDING_TIMERS"
  | "HOLDING_IMMEDIATES"
  | "QUEUED_IMMEDIATES"
  | "DUE_IMMEDIATES"
  | "CALLBACKS_RUN"
  | "ATTENTION"
  | "AT_DEADLINE"
  | "CANCEL"
  | "COMMAND_CAPACITY"
  | "IMMEDIATES_STEP"
  | "TIMERS_STEP";

interface LoopBinding {
  layout: Record<LayoutName, number>;
  counters: Int32Array;
  commandSlots: Int32Array;
  commandDelays: Int32Array;
  commandTimes: Float64Array;
  dueSlots: Int32Array;
  /** Has the loop apply the commands, which empties the array. */
  flush(): void;
  deadlineOf(slot: number): number;
  /** Moves the virtual clock on by a positive time. Returns false for any other clock. */
  passTime(millis: number): boolean;
  drainMicrotasks(): void;
  /** The time, for arming timers. */
  loopTime(): number;
  /** The time, for the script to see. Reads are counted, so that spinning moves the virtual clock. */
  scriptTime(): number;
  /** The step to run next. For any but the two in `layout`, return to C++. */
  goOn(): number;
  /** 1 if the host wants control back, otherwise 0. */
  shouldYield(): number;
}

export const {
  layout,
  counters,
  commandSlots,
  commandDelays,
  commandTimes,
  dueSlots,
  flush,
  deadlineOf,
  passTime,
  drainMicrotasks,
  loopTime,
  scriptTime,
  goOn,
  shouldYield,
} = nativeBinding<LoopBinding>("loop");
