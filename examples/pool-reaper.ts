// A connection pool whose reaper closes idle connections, and never holds the process.
import { setTimeout as sleep } from "node:timers/promises";

interface Connection {
  id: number;
  idleSince: number;
}

class Pool {
  private idle: Connection[] = [];
  private opened = 0;

  constructor(private readonly maxIdleMs: number) {
    setInterval(() => this.reap(), maxIdleMs / 4).unref();
  }

  async use(work: (id: number) => Promise<void>): Promise<void> {
    const id = this.idle.pop()?.id ?? ++this.opened;
    try {
      await work(id);
    } finally {
      this.idle.push({ id, idleSince: performance.now() });
    }
  }

  private reap(): void {
    const oldest = performance.now() - this.maxIdleMs;
    for (const { id, idleSince } of this.idle) {
      if (idleSince < oldest) console.log(`closed idle connection ${id}`);
    }
    this.idle = this.idle.filter(({ idleSince }) => idleSince >= oldest);
  }
}

async function query(id: number): Promise<void> {
  await sleep(20);
  console.log(`query on connection ${id}`);
}

const pool = new Pool(200);
await pool.use(query);
await pool.use(query);
await sleep(500);
await pool.use(query);
console.log("done: the reaper does not keep us waiting");
