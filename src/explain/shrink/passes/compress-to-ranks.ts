import { type Cell, Cells, simplest } from "../cells.js";
import type { Search } from "../search.js";

/** Replaces values by their ranks, which keeps every comparison between them; failing that, their signs too. */
export async function compressToRanks(search: Search): Promise<void> {
  const cells = new Cells(search);
  const letters = cells.groups(({ node }) => (node.call === "string" ? "" : null));
  for (const places of [...cells.numberGroups(), ...letters]) {
    const group = cells.at(places);
    if (group.length < 2) continue;
    const values = [...new Set(group.map(({ value }) => value))].sort((a, b) => (a < b ? -1 : 1));
    const ranks = new Map(values.map((value, rank) => [value, BigInt(rank)]));
    const rankOf = ({ value }: Cell): bigint => ranks.get(value) ?? 0n;
    const least = simplest(group[0] as Cell);
    if (await cells.trySetting(places, (cell) => least + rankOf(cell))) continue;
    const negatives = BigInt(values.filter((value) => value < 0n).length);
    const gap = ranks.has(0n) ? 0n : 1n;
    await cells.trySetting(places, (cell) => rankOf(cell) - negatives + (cell.value > 0n ? gap : 0n));
  }
}
