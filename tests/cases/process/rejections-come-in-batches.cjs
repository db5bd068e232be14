// A listener that handles a later promise of the same batch is too late to stop its report.
const promises = [Promise.reject(0), Promise.reject(1)];
process.on("unhandledRejection", (reason) => {
  console.log("unhandled", reason);
  for (const promise of promises) promise.catch(() => {});
});
process.on("rejectionHandled", (promise) => console.log("handled", promises.indexOf(promise)));
