declare module "host:game" {
  export function add(a: number, b: number): number;
}

declare module "host:scores" {
  export function lookUp(name: string): Promise<number>;
}
