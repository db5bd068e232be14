// node:stream/web
import { defineLazy } from "../../core/internal/primordials.ts";
import defer * as compression from "../../web/compression.ts";
import * as streams from "../../web/streams.ts";
import { TextDecoderStream, TextEncoderStream } from "../../web/streams/text.ts";

const { failStream: _, whenClosed: __, ...classes } = streams;

const web = { ...classes, TextEncoderStream, TextDecoderStream };
defineLazy(web, "CompressionStream", () => compression.CompressionStream, true);
defineLazy(web, "DecompressionStream", () => compression.DecompressionStream, true);

export default web;
