// The parts of untyped npm packages that js/web uses.

declare module "whatwg-url/lib/url-state-machine.js" {
  export interface UrlRecord {
    scheme: string;
    username: string;
    password: string;
    host: string | number | number[] | null;
    port: number | null;
    path: string | string[];
    query: string | null;
    fragment: string | null;
  }
  interface ParseOptions {
    baseURL?: UrlRecord;
    url?: UrlRecord;
    stateOverride?: string;
  }
  const parser: {
    basicURLParse(input: string, options?: ParseOptions): UrlRecord | null;
    serializeURL(url: UrlRecord): string;
    serializeURLOrigin(url: UrlRecord): string;
    serializePath(url: UrlRecord): string;
    serializeHost(host: string | number | number[]): string;
    setTheUsername(url: UrlRecord, username: string): void;
    setThePassword(url: UrlRecord, password: string): void;
    cannotHaveAUsernamePasswordPort(url: UrlRecord): boolean;
    hasAnOpaquePath(url: UrlRecord): boolean;
  };
  export default parser;
}

declare module "whatwg-url/lib/urlencoded.js" {
  const urlencoded: {
    parseUrlencodedString(query: string): [string, string][];
    serializeUrlencoded(pairs: [string, string][]): string;
  };
  export default urlencoded;
}

declare module "tr46" {
  const tr46: {
    toASCII(domain: string, options: object): string | null;
    toUnicode(domain: string, options?: object): { domain: string; error: boolean };
  };
  export default tr46;
}
