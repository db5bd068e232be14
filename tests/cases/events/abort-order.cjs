// An abort marks every dependent first, then fires the source, then the dependents in the order of their making.
const { addAbortListener } = require("node:events");

const controller = new AbortController();
const bystander = new AbortController();
const signals = { source: controller.signal };
signals.child = AbortSignal.any([bystander.signal, signals.source, signals.source]);
signals.grandchild = AbortSignal.any(new Set([signals.child]));
signals.sibling = AbortSignal.any([signals.source]);
for (const [name, signal] of Object.entries(signals).reverse()) {
  signal.onabort = () => console.log("WRONG: replaced");
  signal.addEventListener("abort", (event) => event.stopImmediatePropagation());
  signal.addEventListener("abort", () => console.log("WRONG: stopped"));
  addAbortListener(signal, (event) => console.log(name, "cannot be hidden", event.target === signal));
  addAbortListener(signal, () => console.log("WRONG: disposed"))[Symbol.dispose]();
  signal.onabort = (event) => {
    bystander.abort("second");
    console.log(
      name,
      event.isTrusted,
      Object.values(signals).map((each) => each.reason),
    );
  };
}
controller.abort("first");
controller.abort("again");

// A dependent that gains its first listener during the abort still hears it, unless its turn has passed.
const source = new AbortController();
const [passed, listening, upcoming] = [1, 2, 3].map(() => AbortSignal.any([source.signal]));
listening.onabort = () => {
  passed.onabort = () => console.log("WRONG: its turn has passed");
  upcoming.onabort = () => console.log("heard late", passed.aborted);
};
source.abort();

console.log(AbortSignal.any([AbortSignal.abort(null), controller.signal]).reason, AbortSignal.any([]).aborted);
addAbortListener(controller.signal, () => console.log("already aborted: a microtask"));
try {
  AbortSignal.abort().throwIfAborted();
} catch (error) {
  console.log(error instanceof DOMException, error.code, String(error), error.stack.split("\n")[0]);
}
