// Gives a binary tree its shape from a plain list, which can be drawn, validated and shrunk as any other.

/**
 * The tree in level order, with null for a missing child. From left to right it holds `values`, and in each subtree
 * the one of least rank is on top. So any ranks give a tree, sorted ones a path, and deleting a value keeps the order.
 */
export function levelOrder<T>(values: readonly T[], ranks: readonly number[]): (T | null)[] {
  const [left, right] = [values.map(() => -1), values.map(() => -1)];
  const rightmost: number[] = [];
  for (const [at, rank] of ranks.entries()) {
    while ((ranks[rightmost.at(-1) ?? -1] ?? rank) > rank) left[at] = rightmost.pop() ?? -1;
    const above = rightmost.at(-1);
    if (above !== undefined) right[above] = at;
    rightmost.push(at);
  }
  const queue = rightmost.slice(0, 1);
  for (const at of queue) if (at >= 0) queue.push(left[at] ?? -1, right[at] ?? -1);
  return queue.slice(0, queue.findLastIndex((at) => at >= 0) + 1).map((at) => values[at] ?? null);
}
