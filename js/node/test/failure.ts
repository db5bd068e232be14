import { codedError } from "../../core/internal/errors.ts";
import type { Problem } from "./events.ts";
import defer * as problems from "./problems.ts";

/** Why a test or a hook did not pass. */
export class Failure {
  /** @param cause What was thrown, if anything was. */
  constructor(
    readonly problem: Problem,
    readonly cause: unknown = problem.message,
  ) {}

  static thrown(type: string, error: unknown): Failure {
    return error instanceof Failure ? error : new Failure(problems.describeThrown(type, error), error);
  }

  /** Node counts these apart from failures. */
  get isCancellation(): boolean {
    const { type } = this.problem;
    return type === "cancelledByParent" || type === "testAborted" || type === "testTimeoutFailure";
  }

  /** What `t.error` gives. */
  toError(): Error {
    const error = codedError(Error, "ERR_TEST_FAILURE", this.problem.message);
    return Object.assign(error, { failureType: this.problem.type, cause: this.cause });
  }
}
