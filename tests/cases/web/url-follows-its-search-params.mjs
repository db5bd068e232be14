// A URL writes its query out only when it is read, which must not show.
const url = new URL("https://example.com/?a=%7e#top");
const { searchParams } = url;
console.log(url.href);
for (let index = 0; index < 1000; index++) searchParams.append("b", "c");
console.log(url.search.length);
searchParams.delete("b");
url.hash = "";
console.log(url.href);
searchParams.append("lost", "1");
url.search = "x=1";
console.log(url.href, `${searchParams}`);
searchParams.append("lost", "1");
url.href = "https://example.org/?y=2";
console.log(url.href, `${searchParams}`);
