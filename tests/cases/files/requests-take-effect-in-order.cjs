// flags: --clock virtual
// On the virtual clock each request sees what those before it did, and a stream of any length takes no time.
const fs = require("node:fs");
const { pipeline } = require("node:stream/promises");
const { enterScratch } = require("./support.cjs");

enterScratch();
const start = Date.now();
const log = (name) => (error, result) => console.log(name, error?.code ?? result?.length, Date.now() - start);
setTimeout(log("timer"), 1);
fs.mkdir("folder", log("mkdir"));
fs.writeFile("folder/large", Buffer.alloc(5_000_000), log("writeFile"));
fs.appendFile("folder/large", "+", log("appendFile"));
fs.rename("folder/large", "folder/moved", log("rename"));
fs.readFile("folder/large", log("readFile"));
fs.readFile("folder/moved", log("readFile"));
pipeline(fs.createReadStream("folder/moved"), fs.createWriteStream("copy")).then(log("pipeline"));
