import { watch } from "node:fs";

watch("docs", (_type, name) => console.log(`${name} has changed`));
