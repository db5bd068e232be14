// The recorder, from src/bindings/diagnostics.cpp, which defines the events and their fields.

type Field = "TYPE" | "ID" | "PLACE" | "OTHER_PLACE" | "KIND" | "FLAGS" | "DELAY" | "DEADLINE" | "FIRED" | "AWAITED_BY";
type TimerEvent = "ARM" | "UPDATE" | "RELEASE" | "CALL" | "SETTLE" | "LOCATE";
type ScriptEvent = "EXIT" | "SUSPEND" | "RESUME";
type HandleEvent = "OPEN_HANDLE" | "UNREF_HANDLE" | "HANDLE_EVENT";
type Flag = "HAS_REF" | "HOLDS_LOOP" | "BACKGROUND" | "IS_SIGNAL" | "REPEATS";
type Kind = "TIMEOUT" | "INTERVAL" | "IMMEDIATE";

export interface Site {
  file: string;
  line: number;
  column: number;
  source: string;
}

/** src/diagnostics/places.hpp describes these. */
export interface Place {
  site: Site | undefined;
  package: string;
  packageSite: Site | undefined;
  callers: ArrayLike<Site>;
  exempt: boolean;
}

interface DiagnosticsBinding {
  layout: Record<Field | TimerEvent | HandleEvent | ScriptEvent | Flag | Kind, number>;
  event: Float64Array;
  deliver(): number;
  startRecording(): void;
  /** Returns the place's id. */
  addPlace(place: Place): number;
  addAwait(site: Site, functionName: string, isTopLevel: boolean, exempt: boolean): number;
  listPending(detailed: boolean): object[];
  listWaiting(): object[];
}

export const { layout, event, deliver, startRecording, addPlace, addAwait, listPending, listWaiting } =
  nativeBinding<DiagnosticsBinding>("diagnostics");

const { TYPE, ID, PLACE, OTHER_PLACE } = layout;

export const UNKNOWN_PLACE = 0;

/** Sends an event whose other fields, if it has any, are already written. Returns the recorder's answer. */
export function send(type: number, id: number, place = UNKNOWN_PLACE, otherPlace = UNKNOWN_PLACE): number {
  event[TYPE] = type;
  event[ID] = id;
  event[PLACE] = place;
  event[OTHER_PLACE] = otherPlace;
  return deliver();
}
