globalThis.note("imported");
