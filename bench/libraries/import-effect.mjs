// A large package of ES modules, for the time that its first import takes.
import { Effect } from "effect";

if (Effect.runSync(Effect.succeed(1)) !== 1) process.exitCode = 1;
