// A timer prints the fields that have Node's names, and none of the scheduler's.
console.log(setTimeout(function later() {}, 1));
console.log({ nested: setImmediate(function soon() {}) });
console.log({ _slot: 1, _flags: 2 });
