// Right: the most that the player to move can collect from each range, shortest ranges first.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;

class PrefixSums {
  static final StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

  static int nextInt() throws IOException {
    in.nextToken();
    return (int) in.nval;
  }

  static int solve(int[] best) {
    int n = best.length;
    int[] before = new int[n + 1];
    for (int i = 0; i < n; i++) before[i + 1] = before[i] + best[i];
    for (int length = 2; length <= n; length++) {
      for (int l = 0; l <= n - length; l++) {
        best[l] = before[l + length] - before[l] - Math.min(best[l], best[l + 1]);
      }
    }
    return 2 * best[0] - before[n];
  }

  public static void main(String[] args) throws IOException {
    for (int games = nextInt(); games > 0; games--) {
      int[] boxes = new int[nextInt()];
      for (int i = 0; i < boxes.length; i++) boxes[i] = nextInt();
      System.out.println(solve(boxes));
    }
  }
}
