"""What TypeScript's declarations mean to one another. typescript_results.txt has what each program logs under tsc 5."""

import re
from pathlib import Path

PROGRAMS = re.findall(r"(.+?)\n=> (.*?)\n\n?", (Path(__file__).parent / "typescript_results.txt").read_text(), re.S)


def test_programs_give_the_results_of_tsc(output):
    results = output({
        "main.cjs": """
            for (let index = 0; index < %d; index++) {
              const calls = [];
              globalThis.log = (...values) => calls.push(JSON.stringify(values));
              try { require(`./programs/${index}.ts`); } catch (error) { calls.push(error.message); }
              console.log(calls.join().replaceAll("\\n", " "));
            }
        """ % len(PROGRAMS),
        "lib.ts": "export namespace T { export type A = 1 } export namespace V { export const c = 3 }",
        **{f"programs/{index}.ts": source for index, (source, _) in enumerate(PROGRAMS)},
    })
    assert len(PROGRAMS) > 120
    assert [(source, result) for (source, _), result in zip(PROGRAMS, results, strict=True)] == PROGRAMS


def test_an_error_beside_merged_names_has_its_own_column(failure):
    line = "namespace A.B { export const b = a; } enum E { y = x + missing() }"
    report = failure({"main.ts": f"namespace A {{ export const a = 1; }} enum E {{ x = 'x'.length }}\n{line}\n"})
    assert report.startswith(f"main.ts:2:{line.index('missing') + 1}\n{line}\n")
