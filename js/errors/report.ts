// Describes an uncaught error for the host and for stderr.
export function describeUncaught(error: unknown): object {
  const { name, message, stack } = Object(error);
  return { name, message, stack, report: `${String(error)}\n${stack}` };
}
