// Node's own inspector, from npm, on top of this engine.
import createInspector from "node-inspect-extracted";
import { platform } from "./inspector-platform.ts";

export interface InspectOptions {
  breakLength?: number;
  colors?: boolean;
  compact?: boolean | number;
  customInspect?: boolean;
  depth?: number | null;
  getters?: boolean | "get" | "set";
  maxArrayLength?: number | null;
  maxStringLength?: number | null;
  numericSeparator?: boolean;
  showHidden?: boolean;
  showProxy?: boolean;
  sorted?: boolean | ((left: string, right: string) => number);
}

interface Inspector {
  inspect: {
    (value: unknown, options?: InspectOptions): string;
    colors: Record<string, [open: number, close: number] | undefined>;
    custom: symbol;
    defaultOptions: InspectOptions;
  };
  format(...values: unknown[]): string;
  formatWithOptions(options: InspectOptions, ...values: unknown[]): string;
  /** In columns of a terminal. */
  getStringWidth(text: string): number;
  stripVTControlCharacters(text: string): string;
}

export const { inspect, format, formatWithOptions, getStringWidth, stripVTControlCharacters } =
  createInspector<Inspector>(platform);

// The package is minified.
Object.defineProperty(inspect, "name", { value: "inspect" });
Object.defineProperty(stripVTControlCharacters, "name", { value: "stripVTControlCharacters" });
