// readable.compose() gives the composed duplex: it can be written to, and bytes stay bytes.
import { PassThrough, Transform } from "node:stream";

const delayed = new Transform({ transform: (chunk, _encoding, done) => setTimeout(done, 5, null, chunk) });
const chain = new PassThrough().compose(delayed);
console.log("writable", chain.writable, "object mode", chain.readableObjectMode);
if (chain.writable) console.log((await chain.end("through both").toArray()).join(""));
