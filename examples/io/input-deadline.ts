// Reads standard input to its end, but gives up at a deadline.
//
//     tickloop examples/io/input-deadline.ts [LIMIT_MS]
import { addAbortSignal } from "node:stream";

const limitMs = Number(process.argv[2] ?? 1000);

// Reading holds the loop, so the deadline need not: input that ends in time lets the script end at once.
const deadline = AbortSignal.timeout(limitMs);
let bytes = 0;
try {
  for await (const chunk of addAbortSignal(deadline, process.stdin)) bytes += chunk.length;
  console.log(`read ${bytes} bytes`);
} catch (error) {
  if (!deadline.aborted) throw error;
  console.log(`gave up after ${limitMs} ms and ${bytes} bytes`);
  process.exitCode = 1;
}
