const { port1, port2 } = new MessageChannel();
port1.onmessage = () => port2.postMessage("again");
port2.postMessage("first");
setTimeout(() => {
  console.log("the timer ran");
  port1.unref();
}, 5);
