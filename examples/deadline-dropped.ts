// A deadline done wrong. Its timer is unref'd, so when the reply is lost nothing holds the loop: the timer is dropped,
// the promise never settles, and the process exits with status 0. Run it with --explain to see that.
function withDeadline<Result>(work: Promise<Result>, ms: number): Promise<Result> {
  return new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`no answer in ${ms} ms`)), ms).unref();
    work.then(resolve, reject);
  });
}

const lostReply = new Promise<string>(() => {});
console.log("waiting for a reply");
withDeadline(lostReply, 200).catch((error: Error) => console.log(error.message));
