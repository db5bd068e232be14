// node:stream/web
import * as streams from "../../web/streams.ts";
import { TextDecoderStream, TextEncoderStream } from "../../web/streams/text.ts";

const { failStream: _, whenClosed: __, ...classes } = streams;

export default { ...classes, TextEncoderStream, TextDecoderStream };
