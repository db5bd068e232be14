// Older libraries inherit by calling the constructor, by sharing a prototype instance, or by borrowing the methods.
const EventEmitter = require("node:events");

function Called() {
  EventEmitter.call(this);
}
Called.prototype = new EventEmitter();
const [one, other] = [new Called(), new Called()];
one.on("ping", () => {});
console.log(one.listenerCount("ping"), other.listenerCount("ping"), typeof one._events.ping);

const borrower = Object.assign({}, EventEmitter.prototype);
console.log(borrower.emit("ping"), borrower.listeners("ping"), borrower.eventNames(), borrower.getMaxListeners());
borrower.once("ping", console.log).emit("ping", "borrowed");
console.log(EventEmitter.EventEmitter === EventEmitter, EventEmitter.name, process instanceof EventEmitter);
