// A Math.random() that repeats. The sequence for a seed is part of tickloop's promise: tests record it.
import { replaceStandard } from "../internal/originals.ts";

/** Uses the sfc32 generator, with the seed in two of its four words. */
export function seedMathRandom(seed: bigint): void {
  let a = 0;
  let b = Number(BigInt.asIntN(32, seed));
  let c = Number(BigInt.asIntN(32, seed >> 32n));
  let counter = 1;

  function nextWord(): number {
    const word = (a + b + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + word) | 0;
    return word;
  }

  // Neighbouring seeds start out alike.
  for (let round = 0; round < 16; round++) nextWord();

  const methods = { random: (): number => ((nextWord() >>> 5) * 2 ** 26 + (nextWord() >>> 6)) / 2 ** 53 };
  replaceStandard(Math, "random", methods.random);
}
