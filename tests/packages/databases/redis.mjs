// ioredis against a real server. The arguments are its port and its password.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import Redis from "ioredis";

const [port, password] = process.argv.slice(2);
const server = { host: "127.0.0.1", port: Number(port), lazyConnect: true };

const stranger = new Redis({ ...server, password: "wrong", retryStrategy: null });
const refused = once(stranger, "error");
await stranger
  .on("error", () => {})
  .connect()
  .catch(() => {});
console.log((await refused)[0].message.split(" ")[0]);

const redis = new Redis({ ...server, password });
await redis.connect();
console.log(await redis.multi().set("count", 41).incr("count").exec());

const large = randomBytes(1_000_000);
await redis.set("large", large);
console.log("a megabyte came back:", large.equals(await redis.getBuffer("large")));

// The second call names the script by its SHA-1.
redis.defineCommand("double", { numberOfKeys: 1, lua: "return 2 * redis.call('get', KEYS[1])" });
console.log(await redis.double("count"), await redis.double("count"));

const listener = redis.duplicate();
await listener.subscribe("news");
const heard = once(listener, "message");
await redis.publish("news", "héllo");
console.log(await heard);

// It logs in again by itself.
const back = once(listener, "ready");
await redis.call("client", "kill", "type", "pubsub");
await back;
console.log("after reconnecting:", await listener.ping());
await Promise.all([listener.quit(), redis.quit()]);
