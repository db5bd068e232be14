// process.loadEnvFile() keeps what is set already, and node:constants gathers those of os and fs.
import constants, { ENOENT, O_RDWR } from "node:constants";
import fs from "node:fs";
import { enterScratch, show } from "./support.cjs";

enterScratch();
process.env.KEPT = "old";
await show("missing", () => process.loadEnvFile());
fs.writeFileSync(".env", 'KEPT=new\r\n# A comment\r\nQUOTED="a b"\r\n');
process.loadEnvFile();
console.log(process.env.KEPT, process.env.QUOTED);
await show("folder", () => process.loadEnvFile("."));

console.log(ENOENT, O_RDWR, constants.SIGTERM, Object.isFrozen(constants));
