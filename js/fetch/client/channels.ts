// Tells node:diagnostics_channel of each request, under undici's names, which is where tracing libraries listen.
import { Buffer } from "../../node/buffer/buffer.ts";
import { channel } from "../../node/diagnostics_channel/channel.ts";
import { validateHeaderName } from "../../node/http/syntax.ts";
import type { DispatchOptions } from "../dispatcher.ts";

const created = channel("undici:request:create");
const headWritten = channel("undici:client:sendHeaders");
const bodyWritten = channel("undici:request:bodySent");
const answered = channel("undici:request:headers");
const completed = channel("undici:request:trailers");
const failed = channel("undici:request:error");
const ALL = [created, headWritten, bodyWritten, answered, completed, failed];

function asBuffers(texts: string[]): Buffer[] {
  return texts.map((text) => Buffer.from(text, "latin1"));
}

/** One object stands for the request in all its messages. */
function describe({ origin, method, path, headers }: DispatchOptions) {
  return {
    origin,
    method,
    path,
    headers: Object.entries(headers).flat(),
    completed: false,
    addHeader(name: string, value: unknown) {
      validateHeaderName(name);
      this.headers.push(name, `${value}`);
      headers[name] = Object.hasOwn(headers, name) ? `${headers[name]}, ${value}` : `${value}`;
      return this;
    },
  };
}

export class Publisher {
  readonly #request: ReturnType<typeof describe>;

  /** Undefined if nothing is listening. A subscriber may add to the headers in the options. */
  static of(options: DispatchOptions): Publisher | undefined {
    return ALL.some((each) => each.hasSubscribers) ? new Publisher(options) : undefined;
  }

  private constructor(options: DispatchOptions) {
    this.#request = describe(options);
    created.publish({ request: this.#request });
  }

  writingHead(headers: string, socket: object): void {
    headWritten.publish({ request: this.#request, headers, socket });
  }

  written(): void {
    bodyWritten.publish({ request: this.#request });
  }

  answered(statusCode: number, statusText: string, rawHeaders: string[]): void {
    answered.publish({ request: this.#request, response: { statusCode, headers: asBuffers(rawHeaders), statusText } });
  }

  completed(rawTrailers: string[] = []): void {
    this.#request.completed = true;
    completed.publish({ request: this.#request, trailers: asBuffers(rawTrailers) });
  }

  failed(error: unknown): void {
    failed.publish({ request: this.#request, error });
  }
}
