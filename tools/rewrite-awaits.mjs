// Gives built-ins the rewrite of `await` and `catch` that scripts get when they load, by running js/transform here.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const EXEMPT = [
  // These run in the translator's context, which has nothing for the rewritten code to call.
  /^(boot$|transform\/)/,
  // The rewritten code calls these.
  /^core\/(async\/|internal\/|errors\/(install|rejections|stack)$|modules\/helpers$)/,
  // Start-up would pay for it, and a module runs once for all its importers, so its stacks should name none.
  /^core\/modules\/esm$/,
];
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
  if (EXEMPT.some((pattern) => pattern.test(id)) || !MAY_NEED_IT.test(code)) return undefined;
  rewriter ??= loadRewriter();
  return rewriter;
}
