"""Times the loading of sources, with an empty transform cache and with a full one.

A ratio is the best peer's median over that of tickloop with an empty cache, so above 1 means tickloop is ahead.
The generated programs come in two sizes, to show how each cost grows.
"""

import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

import harness
from harness import OURS, Commands

Files = dict[str, str]
CACHED = "tickloop, cached"


def large_module(megabytes: int) -> Files:
    function = """function f%d(a, b) {
      const list = [a, b, 1];
      for (let k = 0; k < list.length; k++) if (list[k] > b) a += list[k] * 2;
      return { a, name: "sum" };
    }\n"""
    count = megabytes * 1_000_000 // len(function)
    return {"main.mjs": "".join(function % index for index in range(count)) + "export default f1(1, 2);"}


def barrel(count: int) -> Files:
    leaves = {f"leaf{index}.mjs": f"export const name{index} = {index};" for index in range(count)}
    return {
        "main.mjs": "import * as all from './index.mjs'; Object.keys(all);",
        "index.mjs": "".join(f"export * from './{leaf}';\n" for leaf in leaves),
        **leaves,
    }


def typescript_one_by_one(count: int) -> Files:
    source = "export const add = (value: number): number => value + %d;"
    return {
        "main.mjs": f"for (let index = 0; index < {count}; index++) await import(`./part${{index}}.mts`);",
        **{f"part{index}.mts": source % index for index in range(count)},
    }


GENERATED: list[tuple[str, Callable[[int], Files], list[int]]] = [
    ("a module of {:,} MB", large_module, [1, 10]),
    ("a barrel of {:,} files", barrel, [1000, 10_000]),
    ("TypeScript files, one by one: {:,}", typescript_one_by_one, [1, 100]),
]


def compare(commands: Commands, title: str, script: Path, cache: Path, runs: int) -> None:
    samples: dict[str, list[harness.Figures]] = {name: [] for name in [OURS, CACHED, *commands]}
    for _ in range(runs):
        shutil.rmtree(cache / "tickloop", ignore_errors=True)
        for name, figures in samples.items():
            figures.append(harness.measure([*commands.get(name, commands[OURS]), str(script)]))
    times, memory = harness.medians(samples, "wall_ms"), harness.medians(samples, "peak_mib")
    cells = [f"{times[name]:,.0f} ms, {memory[name]:.0f} MiB" for name in samples]
    harness.print_row([title, *cells, f"{harness.lead({name: times[name] for name in commands}):.2f}"])


def main() -> None:
    args = harness.argument_parser(__doc__, runs=5).parse_args()
    commands = harness.runtimes(args)
    harness.print_heading("import of", *dict.fromkeys([OURS, CACHED, *commands]), "ratio")
    with tempfile.TemporaryDirectory() as scratch:
        cache = Path(scratch) / "cache"
        os.environ["XDG_CACHE_HOME"] = str(cache)
        compare(commands, "effect", harness.HERE / "libraries/import-effect.mjs", cache, args.runs)
        for title, generate, sizes in GENERATED:
            for size in sizes:
                folder = Path(tempfile.mkdtemp(dir=scratch))
                for name, text in generate(size).items():
                    (folder / name).write_text(text)
                compare(commands, title.format(size), folder / "main.mjs", cache, args.runs)


if __name__ == "__main__":
    main()
