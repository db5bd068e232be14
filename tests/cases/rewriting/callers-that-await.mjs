// A stack names those that await the function, in whichever way, and not those that merely started it.
const callers = () =>
  new Error().stack.match(/(?<=at async )(?!Promise|file|\/|node:|asyncRun|Module)[\w.]+/g)?.join(" ") ?? "none";
async function leaf() {
  await 0;
  console.log(callers());
}
async function direct() {
  await leaf();
}
async function stored() {
  const pending = direct();
  await pending;
}
async function gathered() {
  const all = [];
  all.push(stored());
  await Promise.all(all);
}
async function handsOver() {
  await 0;
  return gathered();
}
async function outermost() {
  await handsOver();
}
async function startsOnly() {
  leaf();
  await new Promise(setImmediate);
}
await outermost();
await startsOnly();
