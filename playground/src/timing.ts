/** A browser's clock is coarse, so a quick call is repeated for this long. */
const LEAST_MILLISECONDS = 4;
/** A first call may spend up to about this long on compiling, so a shorter one does not count. */
const COMPILING_MILLISECONDS = 150;

function repeat<T>(work: () => T, least: number): [T, number] {
  const began = performance.now();
  for (let runs = 1; ; runs++) {
    const result = work();
    const elapsed = performance.now() - began;
    if (elapsed >= least) return [result, elapsed / runs];
  }
}

/** What `work` gives, and the mean milliseconds that it takes. */
export function timed<T>(work: () => T): [T, number] {
  const first = repeat(work, 0);
  return first[1] < COMPILING_MILLISECONDS ? repeat(work, LEAST_MILLISECONDS) : first;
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
