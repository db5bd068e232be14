// Between text and bytes. Whatever is not valid Unicode becomes U+FFFD. The native half is src/bindings/utf8.cpp.

interface Utf8Binding {
  encodeUtf8(text: string): Uint8Array;
  /** A byte-order mark is kept. */
  decodeUtf8(bytes: Uint8Array): string;
}

export const { encodeUtf8, decodeUtf8 } = nativeBinding<Utf8Binding>("utf8");
