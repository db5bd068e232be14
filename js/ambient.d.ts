// Names that every unit receives from boot.ts. tools/unit.mjs describes what a unit is.

/** A unit's exports by its id: its path beneath js/, without `.ts`. For an id that is not fixed. */
declare function loadUnit<Exports>(id: string): Exports;

// Types that the declarations of the native bindings name.

/** The id of a request that will give a `Result`, for core/io/request.ts. */
type Pending<Result> = number & { readonly __result: Result };

type ModuleInterface = import("./core/modules/interface.ts").ModuleInterface;
type ModuleCode = (
  scope: import("./core/modules/scope.ts").ModuleScope,
  imports: object,
) => () => Generator | AsyncGenerator;
type CommonJsCode = (scope: import("./core/modules/scope.ts").ModuleScope) => (...parameters: unknown[]) => unknown;
