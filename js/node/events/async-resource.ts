// An emitter whose listeners run in the async context in which it was made.
import { EventEmitter } from "../../core/events/emitter.ts";
import { apply } from "../../core/internal/primordials.ts";
import { type Callback, validateString } from "../../core/internal/validate.ts";
import { AsyncResource, type ResourceOptions } from "../async_hooks/resource.ts";

interface Options extends ResourceOptions {
  readonly name?: string;
  readonly captureRejections?: boolean;
}

class EventEmitterReferencingAsyncResource extends AsyncResource {
  readonly #emitter: object;

  constructor(emitter: object, type: unknown, options: Options | undefined) {
    super(type, options);
    this.#emitter = emitter;
  }

  get eventEmitter(): object {
    return this.#emitter;
  }
}

export class EventEmitterAsyncResource extends EventEmitter {
  readonly #resource: AsyncResource;

  constructor(nameOrOptions: Options | string | undefined = undefined) {
    const options = typeof nameOrOptions === "string" ? undefined : nameOrOptions;
    const name = typeof nameOrOptions === "string" ? nameOrOptions : options?.name;
    if (new.target === EventEmitterAsyncResource) validateString(name, "options.name");
    super(options);
    this.#resource = new EventEmitterReferencingAsyncResource(this, name || new.target.name, options);
  }

  override emit(...args: unknown[]): boolean {
    return this.#resource.runInAsyncScope(() => apply(super.emit as Callback, this, args)) as boolean;
  }

  emitDestroy(): void {
    this.#resource.emitDestroy();
  }

  get asyncId(): number {
    return this.#resource.asyncId();
  }

  get triggerAsyncId(): number {
    return this.#resource.triggerAsyncId();
  }

  get asyncResource(): AsyncResource {
    return this.#resource;
  }
}
