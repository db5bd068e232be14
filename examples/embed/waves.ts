import { origin, spawn } from "host:world";

let wave = 0;
setInterval(() => {
  wave++;
  spawn(`wave ${wave}`, { x: origin.x * wave, y: origin.y });
}, 200);

export function save(): { wave: number } {
  return { wave };
}

export function restore(state: { wave: number }): void {
  wave = state.wave;
}
