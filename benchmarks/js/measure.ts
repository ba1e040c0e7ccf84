/** Timing, statistics and seeded numbers. */

export function timed<T>(job: () => T): [seconds: number, result: T] {
  const start = performance.now();
  const result = job();
  return [(performance.now() - start) / 1000, result];
}

export const repeat = <T>(length: number, job: (index: number) => T) =>
  Array.from({ length }, (_, index) => job(index));
export const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
export const mean = (numbers: number[]) => sum(numbers) / numbers.length;
export const geometricMean = (numbers: number[]) => Math.exp(mean(numbers.map(Math.log)));

export function median(numbers: number[]): number {
  const [sorted, middle] = [[...numbers].sort((a, b) => a - b), (numbers.length - 1) / 2];
  return (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
}

/** A source of whole numbers from `low` up to `high`, which is left out. */
export function seeded(seed: number): (low: number, high: number) => number {
  let state = BigInt(seed);
  return (low, high) => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return low + Math.floor((Number(state >> 32n) / 2 ** 32) * (high - low));
  };
}
