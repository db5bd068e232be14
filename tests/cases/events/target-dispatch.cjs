// A target runs each distinct listener in order, honours its options, and reports a listener's error without stopping.
// As the DOM has it, an event is being dispatched until its last listener returns; Node stops saying so after the first.
const { getEventListeners } = require("node:events");

process.on("uncaughtException", (error) => console.log("uncaught", error.message));
class Socket extends EventTarget {}
const socket = new Socket();
const controller = new AbortController();
const twice = (event) => console.log("twice", event.eventPhase, event.currentTarget === socket, event.isTrusted);
const doomed = () => console.log("WRONG: removed during the event");

socket.addEventListener("open", twice);
socket.addEventListener("open", twice, { once: true });
socket.addEventListener("open", twice, true);
socket.addEventListener("open", () => socket.removeEventListener("open", doomed));
socket.addEventListener("open", doomed);
socket.addEventListener("open", { handleEvent: (event) => event.preventDefault() }, { once: true });
socket.addEventListener("open", (event) => event.preventDefault(), { passive: true });
socket.addEventListener("open", () => null.first, { signal: AbortSignal.abort() });
socket.addEventListener("open", () => Promise.reject(new Error("rejected")), { signal: controller.signal });
socket.addEventListener("open", (event) => socket.dispatchEvent(event), { once: true });
socket.addEventListener("open", (event) => event.stopImmediatePropagation());
socket.addEventListener("open", () => console.log("WRONG: stopped"));

const event = new CustomEvent("open", { cancelable: true, detail: 7 });
console.log(socket.dispatchEvent(event), event.defaultPrevented, event.detail, event.target, event.currentTarget);
controller.abort();
socket.removeEventListener("open", twice, { capture: true });
console.log(socket.dispatchEvent(new Event("open", { cancelable: true })), getEventListeners(socket, "open").length);
