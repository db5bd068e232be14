// The HTTPParser of node:_http_common, as packages drive it.
const { HTTPParser, methods } = require("_http_common");

function parse(type, text, answerToHead = 0) {
  const parser = new HTTPParser();
  parser.initialize(type, {});
  parser[HTTPParser.kOnHeaders] = (trailers) => console.log("trailers", trailers);
  parser[HTTPParser.kOnHeadersComplete] = (...values) => {
    console.log(JSON.stringify(values), methods[values[3]]);
    return answerToHead;
  };
  parser[HTTPParser.kOnBody] = (chunk) => console.log("body", `${chunk}`);
  parser[HTTPParser.kOnMessageComplete] = () => console.log("complete");
  const outcome = parser.execute(Buffer.from(text));
  console.log(outcome.code ?? `${text.length - outcome} left, then ${parser.finish()?.code}`);
}

const { REQUEST, RESPONSE } = HTTPParser;
parse(REQUEST, "PUT /a HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n0\r\nSum: 1\r\n\r\n");
parse(REQUEST, "GET / HTTP/1.1\r\nConnection: upgrade\r\nUpgrade: other\r\n\r\nrest");
parse(REQUEST, "GET / HTTP/1.1\r\nHost");
parse(REQUEST, "nonsense");
parse(RESPONSE, "HTTP/1.0 200 OK\r\n\r\nuntil the end");
parse(RESPONSE, "HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\n", 1);
