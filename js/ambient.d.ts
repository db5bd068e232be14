// Names that every unit receives from boot.ts. tools/unit.mjs describes what a unit is.

/** The native half of a built-in, registered by that name in src/runtime. Made on first use. */
declare function nativeBinding<Binding>(name: string): Binding;

/** A unit's exports by its id: its path beneath js/, without `.ts`. For an id that is not fixed. */
declare function loadUnit<Exports>(id: string): Exports;
