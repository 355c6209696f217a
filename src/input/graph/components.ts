/** Union-find over vertices that need not be numbered densely. */
export class Components {
  private readonly parent: (number | undefined)[];

  /** Vertices below `dense` are looked up fastest; any others work too. */
  constructor(dense = 0) {
    this.parent = new Array(dense);
  }

  find(vertex: number): number {
    let at = vertex;
    for (let up = this.parent[at]; up !== undefined; up = this.parent[at]) {
      const above = this.parent[up];
      if (above === undefined) return up;
      this.parent[at] = above;
      at = above;
    }
    return at;
  }

  /** Puts `u`'s component under `v`'s root. False if they were one already. */
  join(u: number, v: number): boolean {
    const [from, to] = [this.find(u), this.find(v)];
    if (from !== to) this.parent[from] = to;
    return from !== to;
  }
}

/** How many of these edges join two parts that were apart. */
export function joinsAmong(edges: readonly (readonly [number, number])[]): number {
  const parts = new Components();
  return edges.filter(([u, v]) => parts.join(u, v)).length;
}
