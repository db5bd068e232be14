/** Resolves at the child's `close`, whatever errors it has emitted. */
export function closed(child) {
  return new Promise((resolve) => child.on("close", (...ending) => resolve(ending)));
}

export async function textOf(stream) {
  let text = "";
  for await (const chunk of stream) text += chunk;
  return text;
}

/** Logs those events as they come, with errors as their codes. */
export function logEvents(name, emitter, events) {
  for (const event of events) {
    emitter.on(event, (...values) => console.log(name, event, ...values.map((value) => value?.code ?? value)));
  }
}

/** An error's message and own fields, less those that differ from run to run. */
export function describe(error) {
  const { pid: _pid, error: _itself, ...fields } = error;
  return { name: error.name, message: error.message, ...fields };
}
