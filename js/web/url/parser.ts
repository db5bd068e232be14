// The URL Standard's parsers and serialisers.
export { default as parser, type UrlRecord } from "whatwg-url/lib/url-state-machine.js";
export { default as urlencoded } from "whatwg-url/lib/urlencoded.js";
