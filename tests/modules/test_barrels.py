"""`export *`, with enough names asked of one module that it is searched by its index."""

NAMES = [f"name{number}" for number in range(20)]
LEAVES = {f"{name}.mjs": f"export const {name} = '{name}';" for name in NAMES}
STARS = "".join(f"export * from './{leaf}';" for leaf in LEAVES)


def test_hidden_shared_and_conflicting_names(output):
    assert output({
        "main.mjs": """
            import * as all from "./index.mjs";
            console.log(Object.keys(all).length, all.name19, all.hidden, all.shared, "conflict" in all, all.default);
        """,
        "index.mjs": STARS + "export * from './left.mjs'; export * from './right.mjs';",
        "left.mjs": "export * from './deep.mjs'; export * from './index.mjs'; export const hidden = 1, conflict = 1;",
        "right.mjs": "export { shared } from './deep.mjs'; export const conflict = 2; export default 2;",
        "deep.mjs": "export const hidden = 3, shared = 3;",
        **LEAVES,
    }) == ["22 name19 1 3 false undefined"]


def test_commonjs_behind_a_barrel_is_asked_again_once_it_has_run(run):
    result = run({
        "main.mjs": f"""
            import {{ {", ".join(NAMES)}, late }} from "./index.mjs";
            console.log(name19, late);
            await import("./wrong.mjs");
        """,
        "wrong.mjs": "import { absent } from './index.mjs';",
        "index.mjs": STARS + "export * from './late.cjs';",
        "late.cjs": "exports.late = 'late';",
        **LEAVES,
    })
    assert result.stdout == "name19 late\n"
    assert "does not provide an export named 'absent'" in result.stderr
