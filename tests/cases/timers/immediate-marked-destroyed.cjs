// A library can cancel an immediate through `_destroyed`, also in strict code.
class Library {
  cancel(handle) {
    handle._destroyed = true;
  }
}
setImmediate(() => new Library().cancel(second));
const second = setImmediate(() => console.log("cancelled, yet ran"));
setImmediate(() => console.log(second._destroyed));
