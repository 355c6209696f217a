// Mistake: the memo is never cleared, so a game is answered with the ranges of an earlier one.
public class Game {
  private final int[][] memo = new int[1000][1000];
  private final boolean[][] known = new boolean[1000][1000];

  int lead(int[] a, int l, int r) {
    if (l == r) return a[l];
    if (!known[l][r]) {
      memo[l][r] = Math.max(a[l] - lead(a, l + 1, r), a[r] - lead(a, l, r - 1));
      known[l][r] = true;
    }
    return memo[l][r];
  }
}
