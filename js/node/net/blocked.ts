// What sockets need in order to obey a BlockList, which itself loads only if a script uses one.
import { codedError, invalidArgType } from "../../core/internal/errors.ts";
import defer * as lists from "./block-list.ts";

export type BlockList = lists.BlockList;

export function checkedBlockList(list: unknown, name: string): BlockList | undefined {
  if (!list) return undefined;
  if (!lists.BlockList.isBlockList(list)) throw invalidArgType(name, "an net.BlockList", list);
  return list;
}

export function blockedError(address: string): Error {
  return codedError(Error, "ERR_IP_BLOCKED", `IP(${address}) is blocked by net.BlockList`);
}
