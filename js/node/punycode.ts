// node:punycode, which in Node too is npm's package of that name.
import punycode from "punycode/punycode.js";

export default punycode;
