// A log that is written out in batches. Its timer holds the process only while there is something to write.
class BatchedLog {
  private lines: string[] = [];
  private readonly timer = setInterval(() => this.flush(), 200).unref();

  add(line: string): void {
    this.lines.push(line);
    this.timer.ref();
  }

  get holdsProcess(): boolean {
    return this.timer.hasRef();
  }

  private flush(): void {
    if (this.lines.length > 0) console.log("writing", this.lines);
    this.lines = [];
    this.timer.unref();
  }
}

const log = new BatchedLog();
console.log("empty, holds the process:", log.holdsProcess);
log.add("one");
log.add("two");
console.log("two lines, holds the process:", log.holdsProcess);
process.on("exit", () => console.log("written, holds the process:", log.holdsProcess));
