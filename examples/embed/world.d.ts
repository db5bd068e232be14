// Written by tickloop::Runtime::declarations().
/// <reference lib="esnext" />

declare module "host:world" {
  export enum Team {
    heroes = 0,
    monsters = 1,
  }
  export class Entity {
    private readonly __Entity: never;
    protected constructor();
    damage(amount: number): void;
    hp: number;
    readonly name: string;
    readonly team: Team;
    readonly slot: number;
    [Symbol.dispose](): void;
  }
  export function spawn(name: string, team: Team, place: { x: number; y: number }): Entity;
  export const positions: Float32Array;
}
