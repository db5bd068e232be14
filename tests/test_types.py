"""The declarations in types/ accept the examples, tell the profiles apart, and promise nothing that is missing."""

import json
import re
import subprocess

import pytest


def tsc(root, project):
    run = subprocess.run([root / "node_modules/.bin/tsc", "--project", project], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout


def check_source(root, folder, profile, source):
    (folder / "script.ts").write_text(source)
    config = {"extends": str(root / f"types/tsconfig.{profile}.json"), "include": ["script.ts"]}
    (folder / "tsconfig.json").write_text(json.dumps(config))
    tsc(root, folder)


@pytest.mark.parametrize("project", ["examples", "examples/app"])
def test_examples_pass(root, project):
    tsc(root, root / project)


def test_app_timers_are_numbers(root, tmp_path):
    check_source(root, tmp_path, "app", """
        import timers from "timers";
        const id: number = setTimeout(() => Script.exit({ done: true }));
        clearInterval(id);
        timers.setTimeout(() => {}).unref();
        // @ts-expect-error
        setInterval(() => {}).unref();
    """)


def test_node_timers_are_handles(root, tmp_path):
    check_source(root, tmp_path, "node", """
        setTimeout(() => {}).refresh().unref();
        await new Promise((resolve) => setTimeout(resolve, 5));
        // @ts-expect-error
        const id: number = setTimeout(() => {});
        // @ts-expect-error
        Script.exit();
        // @ts-expect-error
        setTimeout((count: number) => count, 5, "one");
    """)


def test_https_takes_the_options_of_both_its_parents(root, tmp_path):
    check_source(root, tmp_path, "node", """
        import https from "https";
        import { checkServerIdentity, connect } from "node:tls";
        const server = https.createServer({ key: "", cert: "", requestTimeout: 1 }, (request, response) => {
          const cookies: string[] | undefined = request.headers["set-cookie"];
          request.pipe(response.writeHead(200, { "content-type": request.headers.accept }));
        });
        server.listen(0).closeIdleConnections();
        https.get("https://a", { agent: new https.Agent({ ca: "", keepAlive: true }), checkServerIdentity }).end();
        connect(443, "a", { ALPNProtocols: ["h2"] }).getPeerCertificate().raw.toString("hex");
        // @ts-expect-error
        connect({ minVersion: "SSLv3" });
    """)


def test_streams_of_both_kinds_fit_together(root, tmp_path):
    check_source(root, tmp_path, "node", """
        import { compose, duplexPair, Readable } from "node:stream";
        import { text } from "node:stream/consumers";
        import { pipeline } from "node:stream/promises";
        const lines = new File(["a"], "name").stream().pipeThrough(new TextDecoderStream());
        const [near, far] = duplexPair();
        await pipeline(Readable.fromWeb(lines).map(String, { concurrency: 2 }), new TransformStream(), near);
        const all: string = await text(Readable.toWeb(compose(far, async function* (source) { yield* source; })));
        // @ts-expect-error
        lines.pipeTo(new WritableStream<number>());
    """)


def test_hashes_and_compression_fit_streams(root, tmp_path):
    check_source(root, tmp_path, "node", """
        import { createHash, createHmac, randomBytes } from "node:crypto";
        import { pipeline } from "node:stream/promises";
        import { constants, createGzip, gunzipSync } from "zlib";
        await pipeline(["a"], createGzip({ level: constants.Z_BEST_SPEED }), createHash("sha256"));
        const tag: string = createHmac("sha256", randomBytes(8)).update(gunzipSync("")).digest("hex");
        await crypto.subtle.digest("SHA-256", crypto.getRandomValues(new Uint8Array(8)));
        new Blob([]).stream().pipeThrough(new CompressionStream("gzip"));
        // @ts-expect-error
        crypto.subtle.encrypt;
    """)


def test_what_files_give_follows_their_options(root, tmp_path):
    check_source(root, tmp_path, "node", """
        import fs from "node:fs";
        import { glob, open, readdir, readFile, watch } from "fs/promises";
        const text: string = await readFile("a", "utf8");
        const bytes: Buffer = fs.readFileSync(new URL("file:///a"), { flag: "r" });
        const size: bigint | undefined = fs.statSync("a", { bigint: true, throwIfNoEntry: false })?.size;
        (await readdir(".", { withFileTypes: true })).filter((entry) => entry.isFile() && entry.name.endsWith(".ts"));
        fs.readFile("a", { encoding: "hex" }, (error, digits) => error?.path ?? digits.toUpperCase());
        fs.mkdir("a", { recursive: true }, (error, first) => error?.code ?? first?.length);
        fs.open("a", (error, fd) => fs.write(fd, text, (error, count) => count.toFixed()));
        fs.writeFile("a", bytes, (error) => error?.errno);
        fs.watch(".", { recursive: true }, (type, name) => name.endsWith(".ts")).unref();
        fs.accessSync("a", fs.constants.R_OK | fs.constants.O_RDWR);
        fs.globSync("*", { withFileTypes: true, exclude: (entry) => entry.isFIFO() })[0].parentPath;
        for await (const path of glob("*", { exclude: (name) => name.startsWith("_") })) path.endsWith(".ts");
        for await (const { filename } of watch(".", { encoding: "buffer" })) filename.readUInt8(0);
        await using file = await open("a");
        for await (const line of file.readLines()) line.trim();
        // @ts-expect-error
        const wrong: string = await readFile("a");
        // @ts-expect-error
        fs.rename("a", "b");
    """)


def test_fetch_takes_the_webs_classes(root, tmp_path):
    check_source(root, tmp_path, "app", """
        import { AbortSignal, fetch } from "scripting";
        const request = new Request(new URL("http://a.test"), { method: "POST", body: new FormData() });
        const response = await fetch(request, { headers: new Headers([["a", "b"]]), signal: AbortSignal.timeout(1) });
        new Response(response.body?.pipeThrough(new CompressionStream("gzip")), response);
        new WebSocket("ws://a.test").addEventListener("close", ({ code }) => code.toFixed());
        // @ts-expect-error
        fetch("http://a.test", { body: { not: "a body" } });
    """)


def test_what_the_manual_describes_is_declared(root, tmp_path):
    check_source(root, tmp_path, "node", """
        import { AsyncLocalStorage } from "node:async_hooks";
        import { lookup } from "node:dns";
        import { EventEmitterAsyncResource } from "node:events";
        import { connect, createServer, setDefaultAutoSelectFamily } from "node:net";
        import { createInterface } from "node:readline";
        if (process.stdin.isTTY) process.stdin.setRawMode(true);
        if (process.stdout.hasColors()) process.stdout.cursorTo(process.stdout.columns - 1);
        createInterface(process.stdin).on("line", console.log);
        using _scope = new AsyncLocalStorage<number>().withScope(1);
        new EventEmitterAsyncResource({ name: "queue" }).emit("ready");
        createServer().listen({ port: 0, reusePort: true });
        setDefaultAutoSelectFamily(false);
        connect({ port: 1, lookup, autoSelectFamily: true });
        Buffer.alloc(8).slice(2).readUint16BE(Buffer.alloc(3).readUIntLE(0, 3));
        // @ts-expect-error
        process.stdout.setRawMode(true);
    """)


def test_every_declared_export_exists(root, tmp_path, tickloop):
    declarations = "".join(path.read_text() for path in (root / "types").rglob("*.d.ts"))
    modules = re.findall(r'declare module "(.+?)"', declarations)
    listing = f"""
        for (const name of {json.dumps(modules)}) {{
          const keys = ["default", "prototype"];
          for (let from = require(name); from; from = Object.getPrototypeOf(from)) {{
            keys.push(...Object.getOwnPropertyNames(from));
          }}
          // Only a forked script has these.
          if (name.replace("node:", "") === "process") keys.push("channel", "connected", "disconnect", "send");
          const type = keys.map((key) => JSON.stringify(key)).join(" | ");
          console.log(`null! as Extract<keyof typeof import("${{name}}"), string> satisfies ${{type}};`);
        }}
    """
    run = tickloop("--profile", "app", "-e", listing)
    assert len(run.stdout.splitlines()) == len(modules), run.stderr
    check_source(root, tmp_path, "app", run.stdout)
