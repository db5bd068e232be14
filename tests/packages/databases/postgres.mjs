// pg against a real server that accepts only SCRAM. The arguments are its port and its password.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import pg from "pg";

const [port, password] = process.argv.slice(2);
const server = { host: "127.0.0.1", port: Number(port), user: "tester", database: "postgres", ssl: false };

await new pg.Client({ ...server, password: "wrong" })
  .connect()
  .catch((error) => console.log(error.code, error.message));

const client = new pg.Client({ ...server, password });
client.connection.on("authenticationSASL", ({ mechanisms }) => console.log("offered", mechanisms));
await client.connect();
console.log((await client.query("select current_user, $1::int + 1 as sum, $2::text as text", [41, "héllo"])).rows);

const large = randomBytes(1_000_000);
console.log("a megabyte came back:", large.equals((await client.query("select $1::bytea as b", [large])).rows[0].b));

const pool = new pg.Pool({ ...server, password, max: 3 });
const squares = await Promise.all([1, 2, 3, 4, 5].map((n) => pool.query("select $1::int * $1::int as n", [n])));
console.log(
  squares.map(({ rows }) => rows[0].n),
  "on",
  pool.totalCount,
  "connections",
);

await client.query("listen news");
const heard = once(client, "notification");
await pool.query("notify news, 'done'");
console.log((await heard)[0].payload);
await Promise.all([pool.end(), client.end()]);
