import { type Entity, positions, spawn, Team } from "host:world";

const STEPS_PER_SECOND = 50;

export class Director {
  /** All that a reload keeps. Its entities are the same C++ objects in the next runtime. */
  state = { wave: 0, monsters: [] as Entity[] };

  constructor() {
    setInterval(() => this.sendWave(), 200);
  }

  sendWave(): void {
    const wave = ++this.state.wave;
    this.state.monsters.push(spawn(`wave ${wave}`, Team.monsters, { x: 20, y: wave }));
  }

  /** Monsters march on the wall, and are hurt once they are near it. */
  update(milliseconds: number): void {
    for (const monster of this.state.monsters) {
      positions[2 * monster.slot] -= (STEPS_PER_SECOND * milliseconds) / 1000;
      if (positions[2 * monster.slot] < 5) monster.damage(25);
    }
    this.state.monsters = this.state.monsters.filter((monster) => monster.hp > 0);
  }
}
