// An error that the engine throws has V8's stack and none of the engine's properties, however it is caught.
const fail = () => null.missing;
const show = (error) =>
  console.log(error.stack.split(":")[0], Reflect.ownKeys(error).sort().join(), error.constructor === TypeError);

try {
  fail();
} catch (error) {
  show(error);
}
process.once("uncaughtException", show).once("unhandledRejection", show);
(async () => {
  await new Promise(fail).catch(show);
  await new Promise(fail).then(undefined, show);
  show((await Promise.allSettled([new Promise(fail)]))[0].reason);
  await Promise.any([new Promise(fail)]).catch(({ errors }) => show(errors[0]));
  show(Object.freeze(new TypeError("frozen")));
  new Promise(fail);
  setImmediate(fail);
})();
