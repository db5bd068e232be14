export enum Level {
  info,
  error,
}

export interface Report {
  level: string;
  text: string;
}

export function report(level: Level, text: string): Report {
  return { level: Level[level], text };
}
