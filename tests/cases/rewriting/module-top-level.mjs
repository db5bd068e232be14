// A module runs inside a function, which must not show. Its eval() sees its imports.
// biome-ignore-all lint: `arguments` and eval() are the subject
import { sep } from "node:path";

console.log(
  typeof arguments,
  (() => typeof arguments)(),
  (function () {
    return arguments.length;
  })(1),
);
try {
  console.log({ arguments });
} catch (error) {
  console.log(error.name, error.message);
}
const local = "local";
console.log(eval("sep + local"), ((sep) => eval("sep"))("shadowed"));
