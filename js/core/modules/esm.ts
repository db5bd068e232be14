// The ways into an ES module: as an entry, by import(), and by require().
import { current, runInContext } from "../async/current.ts";
import { create, ownKeys, SafeSet } from "../internal/primordials.ts";
import { evaluate } from "./evaluate.ts";
import defer * as failures from "./failures.ts";
import { fetchRecord, link, readiness, recordOf } from "./graph.ts";
import defer * as namespaces from "./namespace.ts";
import type { CompiledModule } from "./native.ts";
import { each, type ModuleRecord } from "./record.ts";

/** Modules that have run, with no top-level await beneath them. Each require() would otherwise search them again. */
const cleared = new SafeSet<ModuleRecord>();

/** The modules that `root` reaches, but for those that are cleared. */
function graphOf(root: ModuleRecord): SafeSet<ModuleRecord> {
  // A set's forEach also visits what is added on the way.
  const graph = new SafeSet<ModuleRecord>().add(root);
  graph.forEach((record) => {
    each(record.dependencies, (dependency) => dependency && !cleared.has(dependency) && graph.add(dependency));
  });
  return graph;
}

function findIn(graph: SafeSet<ModuleRecord>, matches: (record: ModuleRecord) => boolean): ModuleRecord | undefined {
  let found: ModuleRecord | undefined;
  graph.forEach((record) => {
    if (matches(record)) found ??= record;
  });
  return found;
}

/**
 * Links and runs a graph from a promise job, so that its own promise jobs come before its ticks, as in Node.
 * @param atOnce Does not wait for that job, unless the graph has a top-level await.
 */
export async function runGraph(record: ModuleRecord, atOnce = false): Promise<void> {
  // The awaits of this file are not rewritten: see tools/rewrite-awaits.mjs.
  const { context } = current;
  link(record);
  if (!atOnce || findIn(graphOf(record), (member) => member.hasTopLevelAwait)) await readiness.latest;
  const completion = runInContext(context, () => evaluate(record));
  if (completion !== undefined) await completion;
}

function readAttributes(options: unknown): Record<string, string> | undefined {
  if (options === undefined) return undefined;
  if (Object(options) !== options) throw new TypeError("The second argument of import() must be an object");
  const given = (options as { with?: Record<string, unknown> }).with;
  if (given === undefined) return undefined;
  if (Object(given) !== given) throw new TypeError("The 'with' option must be an object");
  const attributes: Record<string, string> = create(null);
  each(ownKeys({ ...given }), (key) => {
    const value = given[key as string];
    if (typeof value !== "string") throw new TypeError("Import attribute values must be strings");
    attributes[key as string] = value;
  });
  return attributes;
}

export async function importDynamically(specifier: unknown, options: unknown, parent: string): Promise<object> {
  // Fetching before the first await leaves the importing line in the stack of what it throws.
  const record = fetchRecord(`${specifier}`, readAttributes(options), parent);
  await runGraph(record);
  return record.getNamespace();
}

function checkSynchronous(root: ModuleRecord, graph: SafeSet<ModuleRecord>): void {
  const isRunning = (record: ModuleRecord): boolean => record.status === "evaluating" && record.isSource;
  const obstacle = findIn(graph, (record) => record.hasTopLevelAwait || isRunning(record));
  if (obstacle === undefined) return;
  throw obstacle.hasTopLevelAwait
    ? failures.requiredAsync(root.name, obstacle.name)
    : failures.requiredInCycle(obstacle.name);
}

/** What require() gives for an ES module. */
export function requireModule(name: string, compiled: CompiledModule | undefined): unknown {
  const record = recordOf({ name, suffix: "" }, compiled);
  link(record);
  const graph = graphOf(record);
  checkSynchronous(record, graph);
  evaluate(record);
  graph.forEach((member) => void cleared.add(member));

  const bindings = record.bindings();
  if ("module.exports" in bindings) return bindings["module.exports"]();
  if (!("default" in bindings) || "__esModule" in bindings) return record.getNamespace();
  // Code that was compiled to CommonJS looks for this mark before it takes `default`.
  bindings.__esModule = () => true;
  return namespaces.createNamespace(bindings);
}
