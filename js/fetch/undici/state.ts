// What undici keeps inside its objects, as far as tickloop uses it. The names are the Fetch Standard's.
import type { Socket } from "../../node/net/socket.ts";
import type { Body } from "../body.ts";

export type { SignalLike as Signal } from "../../web/abort-listener.ts";
export type { URL as Url } from "../../web/url.ts";

type Url = import("../../web/url.ts").URL;

/** `isLowerCase` spares converting the name. */
export interface HeadersList {
  /** By the name as it was first spelt. */
  readonly entries: Record<string, string>;
  append(name: string, value: string, isLowerCase: boolean): void;
  contains(name: string, isLowerCase: boolean): boolean;
  delete(name: string, isLowerCase: boolean): void;
  get(name: string, isLowerCase: boolean): string | null;
  set(name: string, value: string, isLowerCase: boolean): void;
}

export interface RequestState {
  method: string;
  /** The first address, and then that of each redirect. */
  urlList: Url[];
  headersList: HeadersList;
  body: Body | null;
  cache: string;
  client: { origin: string | undefined };
  integrity: string;
  mode: "cors" | "no-cors" | "same-origin" | "websocket";
  origin: string | undefined;
  redirect: "error" | "follow" | "manual";
  referrer: Url | string;
  referrerPolicy: string;
  responseTainting: "basic" | "cors" | "opaque";
}

export interface ResponseState {
  type: string;
  status: number;
  statusText: string;
  urlList: Url[];
  headersList: HeadersList;
  body: Body | null;
  /** After an upgrade. */
  socket?: Socket;
}
