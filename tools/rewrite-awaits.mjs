// Gives built-ins the rewrite of `await` and `catch` that scripts get when they load, by running js/transform here.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** The rewritten code calls these units, or they run in the translator's context, which has none of that. */
const EXEMPT = /^(boot$|transform\/|core\/(async\/|errors\/stack$|errors\/rejections$|internal\/|modules\/helpers$))/;
const MAY_NEED_IT = /\b(async|catch ?\(|then)/;

/** @typedef {{ rewrite: (code: string) => string, inputs: string[] }} Rewriter */

/** @returns {Promise<Rewriter>} */
async function loadRewriter() {
  const { outputFiles, metafile } = await build({
    entryPoints: ["js/transform/built-in.ts"],
    absWorkingDir: fileURLToPath(new URL("..", import.meta.url)),
    bundle: true,
    write: false,
    metafile: true,
    format: "esm",
  });
  const bundle = await import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`);
  return {
    rewrite: bundle.rewriteBuiltIn,
    inputs: Object.keys(metafile.inputs).filter((file) => file.startsWith("js/")),
  };
}

/** @type {Promise<Rewriter> | undefined} */
let rewriter;

/**
 * Undefined for a unit that needs no rewriting.
 * @param {string} id
 * @param {string} code
 */
export function rewriterFor(id, code) {
  if (EXEMPT.test(id) || !MAY_NEED_IT.test(code)) return undefined;
  rewriter ??= loadRewriter();
  return rewriter;
}
