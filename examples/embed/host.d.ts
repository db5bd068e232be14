declare module "host:game" {
  export function add(a: number, b: number): number;
}

declare module "host:world" {
  export const origin: { x: number; y: number };
  export function spawn(name: string, place: { x: number; y: number }): void;
}

declare module "host:scores" {
  export function lookUp(name: string): Promise<number>;
}
