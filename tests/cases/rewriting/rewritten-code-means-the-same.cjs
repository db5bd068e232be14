// biome-ignore-all format: what is tested is the lack of semicolons
// biome-ignore-all lint: and code that is legal but frowned upon
// Code in which an added parenthesis or block could change the meaning.
async function twice() {
  var inner;
  function inner() { return "first"; }
  function inner() { return "second"; }
  return await inner();
}
async function strict() {
  "use strict"
  await 0
  return this
}
async function* bare() {
  yield
  [1].forEach((value) => console.log("own statement", value))
}
async function counts(count) {
  return count++
  (console.log("never"))
}
async function labelled() {
  outer /* a comment */: for await (const value of [1, 2]) if (value === 1) continue outer; else return value
}
async function defaults(task, _started = (task = twice())) {
  return await task
}
const concise = async (a,) => (await a, 4 /await a)
;(async () => {
  console.log(await twice(), await strict(), await counts(1), await labelled(), await concise(2), await defaults())
  for await (const value of bare()) console.log(value)
})()
