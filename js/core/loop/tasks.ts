/** Runs `task` as a callback of its own, in the next turn. The native half is in src/host/host.cpp. */
export const { queueTask } = nativeBinding<{ queueTask(task: () => void): void }>("tasks");
