import java.util.Scanner;

public class Main {
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    Game game = new Game();
    for (int games = in.nextInt(); games > 0; games--) {
      int[] boxes = new int[Integer.parseInt(in.next())];
      for (int i = 0; i < boxes.length; i++) boxes[i] = Integer.parseInt(in.next());
      System.out.println(game.lead(boxes, 0, boxes.length - 1));
    }
  }
}
