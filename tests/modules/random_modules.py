"""Seeded random graphs of ES modules, some with their text damaged, which print a trace of what they do."""

import random

DRIVER = """
const show = (value) => (Object(value) === value ? typeof value : String(value).split(":")[0]);
process.on("unhandledRejection", () => {});
const trace = [];
const log = (...values) => void trace.push(values.map(show).join());
const attempt = (action) => { try { log(action()); } catch (error) { log(error.name); } };
Object.defineProperties(globalThis, { log: { value: log }, attempt: { value: attempt }, stack: { value: "global" } });
for (const seed of %s) {
  const outcome = await import(`./${seed}/0.mjs`).then(Object.keys, (error) => error.name);
  await new Promise(setImmediate);
  console.log(seed, trace.splice(0).join(" "), `${outcome}`);
}
"""

# In each template, X is an imported name and N is the number of a module. Spaces separate the tokens.
IMPORTS = [
    "import X from './N.mjs'",
    "import { value as X } from './N.mjs'",
    "import { hoisted as X , } from './N.mjs'",
    "import { 'change' as X } from './N.mjs'",
    "import * as X from './N.mjs'",
]
REEXPORTS = [
    "export * from './N.mjs'",
    "export * as space_X from './N.mjs'",
    "export { value as other_X } from './N.mjs'",
    "export { X as again_X }",
]
VALUES = ["export let value = N", "export var value = N", "let own = N , value = own ; export { value }"]
DEFAULTS = [
    "export default N",
    "export default ( N , 'last' )",
    "export default function ( ) { return N }",
    "export default async function * ( ) { }",
    "export default class { static stack = N }",
    "export default ( ) => N",
    "export default function named ( ) { return this }",
]
USES = [
    "X",
    "X ( )",
    "X ?. ( )",
    "X `text`",
    "new X",
    "typeof X",
    "X . name",
    "X . value",
    "X . stack",
    "X ?. default . stack",
    "new X . stack",
    "( X , X ) [ 'stack' ]",
    "( { X } ) . X",
    "( { [ X ] : 1 , X : 2 } ) . X",
    "X = 1",
    "( { X = 1 } = { } )",
    "[ X ] = [ 1 ]",
    "( X => X ) ( 'é😀' )",
    "( ( { stack } ) => stack ) ( X )",
    "( function ( a = X ) { var X = 2 ; return a } ) ( )",
    "{ try { throw X } catch ( { stack } ) { return stack } }",
    "{ { let X = 3 } X ( ) ; return X }",
    "{ for ( const X of [ 4 ] ) return X }",
    "{ if ( X ) X ( ) ; else X ( ) }",
    "{ X: { break X } return stack }",  # The engine does not allow a comment before a label's colon.
    "new ( class { X = X } ) ( ) . X",
    "`${ X ?. name }`",
    "import . meta . url . length > 0",
]
WAITS = ["await N", "for await ( const _ of [ N ] ) log ( _ )", "log ( await ( N , 1 ) )", "await await N"]
GAPS = [" "] * 12 + ["\t", "/* é😀 */", " /* import X */ "]
ENDS = ["\n", ";", ";\r\n", " // export\n", ";\u2028"]
STRAY_TOKENS = "( ) { } , ; = . ?. * await import export default stack new throw x0 \n".split(" ")


def statements(rng, size, number):
    def fill(template, name="x0"):
        return template.replace("X", name).replace("N", str(rng.randrange(size)))

    names = [f"x{index}" for index in range(rng.randint(1, 3))]
    lines = [fill(rng.choice(IMPORTS), name) for name in names]
    lines += [fill(rng.choice(REEXPORTS), name) for name in names if rng.random() < 0.3]
    lines += [f"attempt ( ( ) => {fill(rng.choice(USES), rng.choice(names))} )" for _ in range(rng.randint(1, 5))]
    lines += [fill(rng.choice(VALUES)), fill(rng.choice(DEFAULTS)), f"log ( 'in{number}' )"]
    lines += ["export function hoisted ( ) { return this }", "export const change = ( ) => ++ value"]
    if rng.random() < 0.3:
        lines.append(fill(rng.choice(WAITS)))
    if rng.random() < 0.03:
        lines.append("throw new RangeError ( )")
    rng.shuffle(lines)
    return [line.split(" ") for line in lines]


def damage(rng, tokens):
    index = rng.randrange(len(tokens))
    tokens[index:index + rng.randint(0, 1)] = rng.choices(STRAY_TOKENS, k=rng.randint(0, 1))


def write_graph(folder, seed):
    rng = random.Random(seed)
    size = rng.randint(1, 5)
    modules = [statements(rng, size, number) for number in range(size)]
    if seed % 2 == 1:
        damage(rng, rng.choice(modules[0]))
    folder.mkdir()
    for number, lines in enumerate(modules):
        text = "".join("".join(token + rng.choice(GAPS) for token in line) + rng.choice(ENDS) for line in lines)
        (folder / f"{number}.mjs").write_bytes(text.encode())


def write_graphs(folder, seeds):
    """Returns a script that prints a line for each seed."""
    for seed in seeds:
        write_graph(folder / str(seed), seed)
    driver = folder / "driver.mjs"
    driver.write_text(DRIVER % list(seeds))
    return driver
