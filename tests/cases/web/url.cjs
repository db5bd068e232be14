// URL parses, resolves and edits by the URL Standard, and stays in step with its searchParams.
const inputs = [
  ["HTTP://EXAMPLE.com:80/a/../b c?q=é 1#ü"],
  ["https://bücher.example/"],
  ["https://xn--bcher-kva.example/"],
  ["http://0x7f.1/"],
  ["http://[0:0::1]:81"],
  ["../up?x", "file:///a/b/c.js"],
  ["data:text/plain,a b"],
  ["http://a b/"],
  ["http://xn--/"],
  ["relative"],
];
for (const args of inputs) console.log(URL.canParse(...args), URL.parse(...args)?.href, URL.parse(...args)?.origin);
try {
  new URL("x", "y");
} catch (error) {
  console.log(error.message, { ...error });
}

const url = new URL("http://example.com/?b=1");
const params = url.searchParams;
const edits = {
  protocol: "https",
  username: "a@",
  password: "p",
  host: "other.test:1",
  port: "443",
  pathname: "x y",
  hash: "#h",
};
Object.assign(url, edits, { hostname: "not valid" });
params.append("a", "1 + 1");
params.append("b", "\ud800");
params.sort();
console.log(JSON.stringify(url), params.getAll("b"), params.has("b", "2"), params.size);
params.set("b", "only");
params.delete("a", "other");
console.log(url.search, [...params]);
url.search = "?fresh=%E2%82%AC";
console.log(params.get("fresh"), params.get("b"));
params.delete("fresh");
console.log(url.href);
for (const init of ["??a", { a: 1, b: [2, 3] }, new Map([["a", "&"]]), params])
  console.log(`${new URLSearchParams(init)}`);
