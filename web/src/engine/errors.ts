// The ways in which a call to the engine can fail.
import type { Problem } from "protocol";

/** The engine's refusal of a call. */
export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

/** The call was given up on purpose. */
export class Cancelled extends Error {}

/** The Worker died, or fell silent. */
export class Crashed extends Error {}

/** The Worker fell silent, and so may only have been slow. */
export class Silent extends Crashed {}

export function problemOf(error: unknown): Problem {
  return error instanceof Refusal ? error.problem : { message: (error as Error).message };
}
