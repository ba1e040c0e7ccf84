/** A browser's clock is coarse, so a quick call is repeated for this long. */
const LEAST_MILLISECONDS = 4;

/** What `work` gives, and the mean milliseconds that it takes. */
export function timed<T>(work: () => T): [T, number] {
  const began = performance.now();
  for (let runs = 1; ; runs++) {
    const result = work();
    const elapsed = performance.now() - began;
    if (elapsed >= LEAST_MILLISECONDS) return [result, elapsed / runs];
  }
}

export function duration(milliseconds: number): string {
  const [value, unit] =
    milliseconds < 1
      ? [milliseconds * 1000, "µs"]
      : milliseconds < 1000
        ? [milliseconds, "ms"]
        : [milliseconds / 1000, "s"];
  return `${Number(value.toPrecision(2))} ${unit}`;
}
