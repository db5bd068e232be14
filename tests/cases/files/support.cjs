const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

/** Moves into a new folder with those files, which is removed at the end. A name that ends in a slash is a folder. */
exports.enterScratch = (...files) => {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "files-")));
  process.chdir(folder);
  process.on("exit", () => fs.rmSync(folder, { recursive: true }));
  for (const file of files) {
    fs.mkdirSync(path.dirname(`${file}x`), { recursive: true });
    if (!file.endsWith("/")) fs.writeFileSync(file, file);
  }
  return folder;
};

/** Prints what the action gives, or how it fails. */
exports.show = async (label, action) => {
  try {
    console.log(label, await action());
  } catch (error) {
    console.log(label, error.name, error.code, error.message);
  }
};
