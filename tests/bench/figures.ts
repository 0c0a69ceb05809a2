// Figures, and the Markdown tables that they are printed in.

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

export function table(...heads: string[]): void {
  console.log(`\n| ${heads.join(" | ")} |\n|${"---|".repeat(heads.length)}`);
}

/** Numbers are rounded. */
export function row(...cells: (string | number)[]): void {
  console.log(`| ${cells.map((it) => (typeof it === "number" ? Math.round(it).toLocaleString("en") : it)).join(" | ")} |`);
}
