// Closes the descriptor of a FileHandle or a Dir that the script has dropped without closing.
import { close } from "native:files";
import { QueuedFinalizationRegistry } from "../../core/host/finalization.ts";
import defer * as warnings from "../../core/process/warnings.ts";

const registry = new QueuedFinalizationRegistry<number>((fd) => {
  close(fd);
  warnings.issueWarning(`Closing file descriptor ${fd} on garbage collection`);
});

export function closeWhenCollected(owner: object, fd: number): void {
  registry.register(owner, fd, owner);
}

export function forgetDescriptor(owner: object): void {
  registry.unregister(owner);
}
