"""The cost of replacing one timer as the number of live ones grows, as a table and a plot."""

import math
from pathlib import Path

import harness
from harness import OURS, Figures

COUNTS = [10_000, 100_000, 1_000_000, 10_000_000]
# Beyond this, Deno takes minutes to run out of its 4 GB heap.
LARGEST_COUNT = {"deno": 1_000_000}
FLOOR = "plain objects"
COLOURS = ["#0969da", "#1a7f37", "#bc4c00", "#8250df", "#6e7781"]
WIDTH, HEIGHT = 720, 380
LEFT, RIGHT, TOP, BOTTOM = 95, 605, 50, 325


def plot(rows: list[Figures]) -> str:
    """Both axes are logarithmic."""
    lowest = math.floor(math.log10(min(min(row.values()) for row in rows)))
    highest = math.ceil(math.log10(max(max(row.values()) for row in rows)))
    xs = [LEFT + (RIGHT - LEFT) * index / (len(COUNTS) - 1) for index in range(len(COUNTS))]

    def y_of(cost: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (math.log10(cost) - lowest) / (highest - lowest), 1)

    def text(x: float, y: float, words: str, anchor: str, colour: str = "#1f2328") -> str:
        return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}" fill="{colour}">{words}</text>'

    shapes = [
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>',
        text(LEFT, 26, "Time to clear one timer and arm another (lower is better)", "start"),
        text((LEFT + RIGHT) / 2, BOTTOM + 42, "live timers", "middle"),
        *(text(x, BOTTOM + 20, f"{count:,}", "middle") for x, count in zip(xs, COUNTS)),
    ]
    for cost in (10**power for power in range(lowest, highest + 1)):
        shapes.append(f'<path d="M{LEFT} {y_of(cost)}H{RIGHT}" stroke="#d0d7de"/>')
        shapes.append(text(LEFT - 8, y_of(cost) + 4, f"{cost:,} ns", "end"))

    lowest_label: dict[float, float] = {}
    colours = dict(zip(rows[0], COLOURS))
    lines = {name: [(x, y_of(row[name])) for x, row in zip(xs, rows) if name in row] for name in colours}
    for name in sorted(lines, key=lambda name: lines[name][-1][1]):
        points = " ".join(f"{x:g},{y}" for x, y in lines[name])
        style = {OURS: 'stroke-width="3.5"', FLOOR: 'stroke-dasharray="5 4"'}.get(name, 'stroke-width="1.5"')
        shapes.append(f'<polyline points="{points}" fill="none" stroke="{colours[name]}" {style}/>')
        last_x, last_y = lines[name][-1]
        lowest_label[last_x] = max(lowest_label.get(last_x, 0) + 15, last_y + 4)
        shapes.append(text(last_x + 10, lowest_label[last_x], name, "start", colours[name]))
    size = f'width="{WIDTH}" height="{HEIGHT}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">'
    return "\n".join([head, *shapes, "</svg>\n"])


def main() -> None:
    parser = harness.argument_parser(__doc__, runs=3)
    parser.add_argument("--plot", type=Path, metavar="FILE.svg")
    args = parser.parse_args()
    runtimes = harness.runtimes(args)

    harness.print_heading("live timers", *runtimes, FLOOR)
    rows = []
    for count in COUNTS:
        able = {name: command for name, command in runtimes.items() if count <= LARGEST_COUNT.get(name, count)}
        commands = harness.running(able, "growth.cjs", count)
        commands[FLOOR] = [*commands[OURS], "objects"]
        costs = harness.medians(harness.interleave(commands, args.runs), "ns")
        rows.append(costs)
        cells = [f"{costs[name]:,.0f} ns" if name in costs else "not run" for name in [*runtimes, FLOOR]]
        harness.print_row([f"{count:,}", *cells])
    if args.plot:
        args.plot.write_text(plot(rows))


if __name__ == "__main__":
    main()
