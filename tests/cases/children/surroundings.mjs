// What a child starts with: its arguments, environment, folder, umask, session, signals and descriptors.
import { execFileSync, execSync, spawnSync } from "node:child_process";
import { mkdtempSync, mkdirSync, openSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { pathToFileURL } from "node:url";

const folder = realpathSync(mkdtempSync(`${tmpdir()}/children-`));
const run = (file, args, options) => execFileSync(file, args, { encoding: "utf8", ...options }).replaceAll(folder, "~");
const shell = (command, options) => run("/bin/sh", ["-c", command], options).trim();

console.log(run("printf", ["[%s]", "$HOME", "a b", "; echo x", "*", "", "é😀", 1, null]));
console.log(shell("echo $0", { argv0: "another name" }));
console.log(`${execSync("echo $0 $((1 + 2))", { shell: "bash" })}`.trim());
Object.prototype.shell = true;
console.log(run("echo", ["$HOME"]).trim());
delete Object.prototype.shell;

process.env.SET_BY_SCRIPT = "yes";
console.log(shell("echo $SET_BY_SCRIPT"));
console.log(run("env", [], { env: { __proto__: { INHERITED: 1 }, EMPTY: "", NULL: null, UNSET: undefined } }));

mkdirSync(`${folder}/first`);
mkdirSync(`${folder}/second`);
writeFileSync(`${folder}/first/tool`, "#!/bin/sh\necho not executable");
writeFileSync(`${folder}/second/tool`, "#!/bin/sh\necho found in $0", { mode: 0o755 });
writeFileSync(`${folder}/second/bare`, 'echo "no first line: $1"', { mode: 0o755 });
console.log(run("tool", [], { env: { PATH: `/no/such:${folder}/first:${folder}/second` } }).trim());
console.log(spawnSync("tool", { env: { PATH: `${folder}/first:/no/such` } }).error.code);
console.log(spawnSync("true", { env: { PATH: folder } }).error.code);
console.log(run(`${folder}/second/bare`, ["$HOME; x"]).trim());

process.chdir(folder);
console.log(shell("pwd"), shell("pwd", { cwd: "first" }), shell("pwd", { cwd: pathToFileURL(`${folder}/second`) }));
console.log(run("./tool", [], { cwd: "second" }).trim());
process.umask(0o027);
console.log(shell("umask"));

const leadsSession = "read -r pid _ _ _ group session _ < /proc/$$/stat; echo $((pid == group)) $((pid == session))";
console.log(shell(leadsSession), "/", shell(leadsSession, { detached: true }));
console.log(shell("id -u", { uid: process.getuid(), gid: process.getgid() }) === `${process.getuid()}`);

process.on("SIGUSR2", () => {});
console.log(run("grep", ["-E", "^Sig(Blk|Ign)", "/proc/self/status"]).trim());
openSync("/dev/null");
console.log(shell("ls /proc/$$/fd; true").split("\n"));

process.chdir("/");
rmSync(folder, { recursive: true });
