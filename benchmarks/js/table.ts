/** Markdown tables, printed a row at a time. */

export function table(title: string, columns: string[]): void {
  console.log(`\n### ${title}\n\n| ${columns.join(" | ")} |\n|---|${"--:|".repeat(columns.length - 1)}`);
}

export function row(...cells: (string | number)[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

export const rounded = (number: number) => number.toFixed(number < 10 ? 1 : 0);

/** A ratio near 1 gets a second decimal, without which a change of a few percent would not show. */
export const times = (ratio: number) => `${ratio < 2 ? ratio.toFixed(2) : rounded(ratio)}×`;

export function duration(seconds: number): string {
  if (seconds < 1e-3) return `${rounded(seconds * 1e6)} µs`;
  return seconds < 1 ? `${rounded(seconds * 1e3)} ms` : `${rounded(seconds)} s`;
}
