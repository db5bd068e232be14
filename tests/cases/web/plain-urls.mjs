// A URL that is written plainly skips the standard's parser. A leading space, which changes nothing else, forces it.
import assert from "node:assert";

let seed = 1;
function pick(items) {
  seed = (seed * 48_271) % 2_147_483_647;
  return items[seed % items.length];
}
const some = (items, most) => Array.from({ length: pick([...Array(most + 1).keys()]) }, () => pick(items)).join("");

const SCHEMES = ["http://", "https://", "ws://", "wss://", "http://", "ftp://", "HTTP://", "http:/", "data:", "data:/"];
const HOSTS =
  `a.test localhost a-b.c1 127.0.0.1 255.255.255.255 0.0.0.0 a.test a.test 1.2.3.256 01.2.3.4 1.2.3 a.1 a.0x1 1.a
  a.test. .a a..b -a A.test xn--a u@a [::1]`.split(/\s+/);
const PORTS = ["", "", "", ":80", ":443", ":080", ":0", ":65535", ":65536", ":"];
const PIECES = [
  ..."////aab1..?#%",
  "%2e",
  "%2E",
  "%41",
  "..",
  "/../",
  "😀",
  "\x7f",
  "\u2028",
  "\t",
  ..."!\"$&'()*+,-:;<=>@[\\]^_`{|}~ é",
];
const BASES = [undefined, "https://u:p@a.test:1/b/c?d#e", "ws://a.test", "file:///C:/a", "other://a/b"];

const partsOf = (url) => url && [url.href, url.origin, url.host, url.pathname, url.search, url.hash];

let valid = 0;
for (let count = 0; count < 4000; count++) {
  const text = pick([pick(SCHEMES) + pick(HOSTS) + pick(PORTS), ""]) + pick(["/", "/", "?", "", ""]) + some(PIECES, 6);
  const base = pick(BASES);
  const [plain, standard] = [text, ` ${text}`].map((input) => URL.parse(input, base));
  assert.deepStrictEqual(partsOf(plain), partsOf(standard), text);
  if (plain !== null) valid++;
}
console.log(valid > 2000);

// In a part that is set, a tab forces it.
for (let count = 0; count < 2000; count++) {
  const [part, text] = [pick(["pathname", "search"]), pick(PIECES) + some(PIECES, 6)];
  const [plain, standard] = [text, `${text}\t`].map((input) => Object.assign(new URL(BASES[1]), { [part]: input }));
  assert.deepStrictEqual(partsOf(plain), partsOf(standard), text);
}

const everyAscii = String.fromCharCode(...Array(128).keys());
console.log(`${new URLSearchParams({ [everyAscii]: "é😀\ud800%20" })}`);
console.log(
  [...new URLSearchParams("&a=b=c&&+=%2B+&%=%zz%41&%C3%A9=%C3&%EF%BB%BFx&%ED%A0%80")].flat().map(escape).join(),
);

// Changes through searchParams show, whichever part is read or set between them.
const url = new URL("http://a.test/?a=1");
for (const part of ["protocol", "username", "host", "port", "pathname", "hash"]) {
  url.searchParams.append(part, url[part]);
  url[part] = "2";
}
console.log(url.href, url.search === `?${url.searchParams}`);
