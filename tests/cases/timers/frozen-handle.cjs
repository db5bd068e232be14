// As in Node, a handle that was frozen cannot run. The error says so.
process.on("exit", (status) => console.log("status", status));
Object.freeze(setTimeout(() => console.log("ran"), 1));
