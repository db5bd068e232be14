import { Channel, channel, findChannel, type Name, type Subscriber } from "./diagnostics_channel/channel.ts";
import { TracingChannel } from "./diagnostics_channel/tracing.ts";

export default {
  channel,
  hasSubscribers: (name: Name) => findChannel(name)?.hasSubscribers ?? false,
  subscribe: (name: Name, subscriber: Subscriber) => channel(name).subscribe(subscriber),
  tracingChannel: (source: ConstructorParameters<typeof TracingChannel>[0]) => new TracingChannel(source),
  unsubscribe: (name: Name, subscriber: Subscriber) => channel(name).unsubscribe(subscriber),
  Channel,
};
