// flags: --clock virtual --explain --until 1m
const fs = require("node:fs");

process.chdir(__dirname);
fs.watch("../files", { recursive: true }, () => {});
fs.watchFile("files-and-watchers.out", () => {});
setTimeout(() => {
  fs.readFile("files-and-watchers.err", () => {});
  fs.promises.readdir("../explain");
  console.log(...process.getActiveResourcesInfo().sort());
  process.exit();
}, 1000);
