// console.table.
import { hasOwn, isArray } from "../../core/internal/primordials.ts";
import { getStringWidth, type InspectOptions, inspect } from "../util/inspect.ts";
import { isMap, isMapIterator, isSet, isSetIterator } from "../../core/values/types.ts";

/** A missing cell is drawn empty. */
type Column = [heading: string, cells: (string | undefined)[]];
type ShowCell = (value: unknown) => string;

function draw(columns: Column[]): string {
  const widths = columns.map(([heading, cells]) =>
    cells.reduce((widest, cell = "") => Math.max(widest, getStringWidth(cell)), getStringWidth(heading)),
  );
  const rule = (left: string, middle: string, right: string) =>
    left + widths.map((width) => "─".repeat(width + 2)).join(middle) + right;
  const pad = (cell: string, column: number) => cell + " ".repeat(widths[column] - getStringWidth(cell));
  const row = (cells: string[]) => `│ ${cells.map(pad).join(" │ ")} │`;

  const body = columns[0][1].map((_index, line) => row(columns.map(([, cells]) => cells[line] ?? "")));
  const headings = row(columns.map(([heading]) => heading));
  return [rule("┌", "┬", "┐"), headings, rule("├", "┼", "┤"), ...body, rule("└", "┴", "┘")].join("\n");
}

function iterationIndex(items: unknown[], show: ShowCell): Column {
  return ["(iteration index)", items.map((_item, index) => show(index))];
}

/** One column for each property that the rows have, or for each that is `wanted`, and one for primitive rows. */
function propertyColumns(data: object, wanted: string[] | undefined, show: ShowCell): Column[] {
  const rows = Object.entries(data);
  const cellsByName: Record<string, Column[1]> = Object.create(null);
  const primitives: Column[1] = [];
  rows.forEach(([, row], line) => {
    const isPrimitive = Object(row) !== row;
    if (isPrimitive && wanted === undefined) {
      primitives[line] = show(row);
      return;
    }
    for (const name of wanted ?? Object.keys(row)) {
      cellsByName[name] ??= [];
      if (!isPrimitive && hasOwn(row, name)) cellsByName[name][line] = show(row[name]);
    }
  });
  const columns: Column[] = [["(index)", rows.map(([key]) => key)], ...Object.entries(cellsByName)];
  return primitives.length > 0 ? [...columns, ["Values", primitives]] : columns;
}

export function formatTable(data: object, wanted: string[] | undefined, options: InspectOptions): string {
  function show(value: unknown): string {
    const isWide = typeof value === "object" && value !== null && !isArray(value) && Object.keys(value).length > 2;
    return inspect(value, { depth: isWide ? -1 : 0, maxArrayLength: 3, breakLength: Infinity, ...options });
  }

  if (isMap(data)) {
    const keys = [...data.keys()];
    return draw([iterationIndex(keys, show), ["Key", keys.map(show)], ["Values", [...data.values()].map(show)]]);
  }
  if (isSet(data)) return draw([iterationIndex([...data], show), ["Values", [...data].map(show)]]);
  // An iterator's items cannot be read without using them up.
  if (isMapIterator(data) || isSetIterator(data)) return inspect(data, options);
  return draw(propertyColumns(data, wanted, show));
}
