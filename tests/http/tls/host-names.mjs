import { checkServerIdentity } from "node:tls";

const HOSTS = `a.test A.TEST a.test. b.a.test c.b.a.test bc.a.test xn--b.a.test test k.test
  1.2.3.4 ::1`.split(/\s+/);
const NAMES = `DNS:a.test|DNS:a.test.|DNS:*.a.test|DNS:*.test|DNS:*|DNS:b*.a.test|DNS:*c.a.test|DNS:**.a.test|DNS:c.*.a.test
DNS:xn--*.a.test|DNS:b*b.a.test|DNS:.a.test|DNS:K.test|DNS:1.2.3.4|IP Address:1.2.3.4|IP Address:0:0:0:0:0:0:0:1
URI:a.test|DNS:x.test, DNS:a.test|DNS:"x.test\\u002c DNS:a.test"|DNS:"a.test\\u0000.x.test"|URI:"x, DNS:a.test, y"`;

for (const subjectaltname of NAMES.split(/[|\n]/)) {
  const good = HOSTS.filter((host) => !checkServerIdentity(host, { subject: {}, subjectaltname }));
  console.log(subjectaltname, "->", ...good);
}

for (const [host, certificate] of [
  ["a.test", {}],
  ["a.test", { subject: { CN: "a.test" } }],
  ["a.test", { subject: { CN: ["b.test", "a.test"] } }],
  ["a.test", { subject: { CN: "b.test" } }],
  ["a.test", { subject: { CN: "a.test" }, subjectaltname: "DNS:b.test, IP Address:1.2.3.4" }],
  ["1.2.3.4", { subject: { CN: "1.2.3.4" } }],
]) {
  console.log(checkServerIdentity(host, certificate)?.reason);
}
