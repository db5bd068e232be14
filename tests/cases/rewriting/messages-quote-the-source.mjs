// The engine quotes code in its messages, and the code that ran is not quite the code that was written.
import { join, sep } from "node:path";

const faults = [
  () => sep(),
  () => sep.missing.name,
  () => sep.missing(join, "a is b"),
  () => import.meta.missing.name,
  () => undefined.then(sep, sep),
  async () => (await 1)(),
  async () => join(await "a").missing.name,
  async () => new (await 1)(sep),
];
for (const fault of faults) await Promise.try(fault).catch((error) => console.log(error.message));
