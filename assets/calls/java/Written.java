package verdict_calls;

import java.io.IOException;

/** What a written test's code calls: see src/program/languages/java/test-method.ts. */
public final class Written {
  private static Object[] args;

  public static void made(String variable, Object value) {
    if (value != null && Submission.owns(value.getClass()) && !(value instanceof Enum))
      Encoder.made.put(value, variable);
  }

  public static void begin(int argumentCount) throws IOException {
    args = new Object[argumentCount];
    Harness.reply("{\"begin\":[]}");
  }

  public static void returned(Object result) throws IOException {
    Harness.returned(result, result == null ? "" : Types.name(result.getClass()), args);
  }

  public static void returnedNothing() throws IOException {
    Harness.returnedNothing(args);
  }

  // One for each primitive, so that the compiler chooses the overload that it would without us.
  // clang-format off
  public static <T> T arg(int at, T value) { args[at] = value; return value; }
  public static boolean arg(int at, boolean value) { args[at] = value; return value; }
  public static char arg(int at, char value) { args[at] = value; return value; }
  public static byte arg(int at, byte value) { args[at] = value; return value; }
  public static short arg(int at, short value) { args[at] = value; return value; }
  public static int arg(int at, int value) { args[at] = value; return value; }
  public static long arg(int at, long value) { args[at] = value; return value; }
  public static float arg(int at, float value) { args[at] = value; return value; }
  public static double arg(int at, double value) { args[at] = value; return value; }
}
