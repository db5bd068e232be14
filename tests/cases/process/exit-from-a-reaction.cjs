// process.exit() cannot be caught, even through a promise, an iterator or an event listener.
const target = new EventTarget();
target.addEventListener("go", () => process.exit(3));
(async () => {
  await null;
  queueMicrotask(() => console.log("WRONG"));
  try {
    [1].forEach(() => {
      new Promise(() => target.dispatchEvent(new Event("go")));
    });
  } finally {
    console.log("WRONG");
  }
})().catch(() => console.log("WRONG"));
