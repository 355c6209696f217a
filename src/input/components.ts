/** Union-find over vertices that need not be numbered densely. */
export class Components {
  private readonly parent = new Map<number, number>();

  find(vertex: number): number {
    let at = vertex;
    for (let up = this.parent.get(at); up !== undefined; up = this.parent.get(at)) {
      const above = this.parent.get(up);
      if (above === undefined) return up;
      this.parent.set(at, above);
      at = above;
    }
    return at;
  }

  /** Puts `u`'s component under `v`'s root. False if they were one already. */
  join(u: number, v: number): boolean {
    const [from, to] = [this.find(u), this.find(v)];
    if (from !== to) this.parent.set(from, to);
    return from !== to;
  }
}
