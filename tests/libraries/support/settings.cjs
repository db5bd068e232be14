const fs = require("node:fs");

module.exports = (path) => JSON.parse(fs.readFileSync(path, "utf8"));
