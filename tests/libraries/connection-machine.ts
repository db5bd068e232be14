// xstate: a reconnecting client driven by delayed transitions and an invoked promise.
import { assign, createActor, fromPromise, setup, toPromise } from "xstate";

const machine = setup({
  types: { context: {} as { attempts: number } },
  actors: {
    dial: fromPromise<string, number>(({ input, signal }) => {
      if (input === 1) return Promise.reject(new Error("refused"));
      if (input === 3) return Promise.resolve("socket");
      signal.addEventListener("abort", () => console.log("dial aborted"));
      return new Promise(() => {});
    }),
  },
  delays: { backoff: ({ context }) => 5 * 2 ** context.attempts },
}).createMachine({
  context: { attempts: 0 },
  initial: "connecting",
  output: ({ context }) => context,
  states: {
    connecting: {
      entry: assign({ attempts: ({ context }) => context.attempts + 1 }),
      invoke: { src: "dial", input: ({ context }) => context.attempts, onDone: "online", onError: "waiting" },
      after: { 30: "waiting" },
    },
    waiting: { after: { backoff: "connecting" } },
    online: { after: { 10: "closed", 3600000: "connecting" } },
    closed: { type: "final" },
  },
});

const actor = createActor(machine);
actor.subscribe((state) => console.log(state.value, state.context.attempts));
console.log(await toPromise(actor.start()));
