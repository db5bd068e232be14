// Stack traces keep the engine's own form.
export function installStackTraces(): void {}
