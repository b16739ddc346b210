interface Settings { width: number; title?: string; }

export function copy<T>(value: T): T {
  return { ...value };
}

export type Unwrapped<T> = {
  readonly [K in keyof T]: T[K] extends Promise<infer Inner> ? Inner : T[K];
};

const defaults: Unwrapped<Settings> = copy({ width: 80 });
