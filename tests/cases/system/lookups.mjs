import dns from "node:dns";
import { getSystemErrorMap, getSystemErrorMessage, getSystemErrorName, promisify } from "node:util";

console.log(await dns.promises.lookup("localhost", 4), await promisify(dns.lookup)("::1", { all: true }));
const answer = new Promise((resolve) => dns.lookup("localhost", { family: "IPv4" }, (...results) => resolve(results)));
console.log(process.getActiveResourcesInfo().includes("GetAddrInfoReqWrap"), dns.NOTFOUND, dns.getDefaultResultOrder());
const ignore = () => {};
for (const wrong of [
  [7, ignore],
  ["", ignore],
  ["a", 5, ignore],
  ["a", { hints: 1 }, ignore],
  ["a", { order: "x" }, ignore],
  ["a"],
]) {
  try {
    dns.lookup(...wrong);
  } catch (error) {
    console.log(error.message);
  }
}
console.log(
  getSystemErrorName(-2),
  getSystemErrorMessage(-32),
  getSystemErrorMap().get(-4095),
  getSystemErrorName(-9999),
);
console.log(await answer);
