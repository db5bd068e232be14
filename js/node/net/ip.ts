// Which strings are IP addresses.

const DECIMAL_BYTE = /^(?:0|[1-9]\d{0,2})$/;
const HEXADECIMAL_GROUP = /^[\da-f]{1,4}$/i;
const ZONE = /%[\da-z.:-]+$/i;

export function isIPv4(input: unknown): boolean {
  const bytes = `${input}`.split(".");
  return bytes.length === 4 && bytes.every((byte) => DECIMAL_BYTE.test(byte) && Number(byte) <= 255);
}

export function isIPv6(input: unknown): boolean {
  let text = `${input}`.replace(ZONE, "");
  // An IPv4 address may stand for the last two groups.
  const tailStart = text.lastIndexOf(":") + 1;
  if (isIPv4(text.slice(tailStart))) text = `${text.slice(0, tailStart)}0:0`;

  const halves = text.split("::");
  const groups = halves.flatMap((half) => (half === "" ? [] : half.split(":")));
  const hasRightCount = halves.length === 1 ? groups.length === 8 : halves.length === 2 && groups.length < 8;
  return hasRightCount && groups.every((group) => HEXADECIMAL_GROUP.test(group));
}

export function isIP(input: unknown): 0 | 4 | 6 {
  if (isIPv4(input)) return 4;
  return isIPv6(input) ? 6 : 0;
}
