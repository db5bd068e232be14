// Runs a linked graph in the specification's order (ECMA-262, "Cyclic Module Records"), from which the names come.
// Modules that import one another form a group that finishes together, and `cycleRoot` speaks for it.
import { arraySort, promiseThen, SafeSet } from "../internal/primordials.ts";
import { append, each, type ModuleRecord } from "./record.ts";

let lastAsyncOrder = 0;

function newCompletion(): PromiseWithResolvers<void> {
  const completion = {} as PromiseWithResolvers<void>;
  completion.promise = new Promise((resolve, reject) => {
    completion.resolve = resolve;
    completion.reject = reject;
  });
  return completion;
}

function visitDependency(module: ModuleRecord, dependency: ModuleRecord, stack: ModuleRecord[]): void {
  visit(dependency, stack);
  let awaited = dependency;
  if (dependency.status === "evaluating") {
    if (dependency.ancestorIndex < module.ancestorIndex) module.ancestorIndex = dependency.ancestorIndex;
  } else {
    awaited = dependency.cycleRoot;
    if (awaited.failure) throw awaited.failure.error;
  }
  if (awaited.asyncOrder === undefined) return;
  module.pendingDependencies++;
  append(awaited.asyncParents, module);
}

function visit(module: ModuleRecord, stack: ModuleRecord[]): void {
  if (module.failure) throw module.failure.error;
  if (module.status !== "linked") return;
  module.status = "evaluating";
  module.index = stack.length;
  module.ancestorIndex = stack.length;
  append(stack, module);
  const { dependencies } = module;
  for (let index = 0; index < dependencies.length; index++) {
    const dependency = dependencies[index];
    if (dependency !== undefined) visitDependency(module, dependency, stack);
  }

  if (module.pendingDependencies > 0 || module.hasTopLevelAwait) module.asyncOrder = ++lastAsyncOrder;
  if (module.pendingDependencies === 0) start(module);

  if (module.ancestorIndex < module.index) return;
  for (; stack.length > module.index; stack.length--) {
    const member = stack[stack.length - 1];
    member.status = member.asyncOrder === undefined ? "evaluated" : "evaluating-async";
    member.cycleRoot = module;
  }
}

function start(module: ModuleRecord): void {
  const result = module.execute();
  if (!module.hasTopLevelAwait) return;
  promiseThen(
    result as Promise<unknown>,
    () => onFulfilled(module),
    (error) => onRejected(module, error),
  );
}

function finish(module: ModuleRecord): void {
  module.asyncOrder = undefined;
  module.status = "evaluated";
  if (module.failure) module.completion?.reject(module.failure.error);
  else module.completion?.resolve();
}

function gatherAvailableAncestors(module: ModuleRecord, available: ModuleRecord[], seen: SafeSet<ModuleRecord>): void {
  each(module.asyncParents, (parent) => {
    if (seen.has(parent) || parent.failure || parent.cycleRoot.failure || --parent.pendingDependencies > 0) return;
    seen.add(parent);
    append(available, parent);
    if (!parent.hasTopLevelAwait) gatherAvailableAncestors(parent, available, seen);
  });
}

function onFulfilled(module: ModuleRecord): void {
  if (module.status === "evaluated") return;
  finish(module);
  const available: ModuleRecord[] = [];
  gatherAvailableAncestors(module, available, new SafeSet());
  arraySort(available, (left, right) => (left.asyncOrder ?? 0) - (right.asyncOrder ?? 0));
  each(available, (ancestor) => {
    if (ancestor.status === "evaluated") return;
    try {
      start(ancestor);
      if (!ancestor.hasTopLevelAwait) finish(ancestor);
    } catch (error) {
      onRejected(ancestor, error);
    }
  });
}

function onRejected(module: ModuleRecord, error: unknown): void {
  if (module.status === "evaluated") return;
  module.failure = { error };
  finish(module);
  each(module.asyncParents, (parent) => onRejected(parent, error));
}

/** Throws what the graph throws before it first waits. Gives a promise only if it does wait. */
export function evaluate(module: ModuleRecord): Promise<void> | undefined {
  const stack: ModuleRecord[] = [];
  try {
    visit(module, stack);
  } catch (error) {
    each(stack, (member) => {
      member.failure = { error };
      finish(member);
    });
    throw error;
  }
  const root = module.cycleRoot;
  if (root.failure) throw root.failure.error;
  if (root.asyncOrder === undefined) return undefined;
  root.completion ??= newCompletion();
  return root.completion.promise;
}
