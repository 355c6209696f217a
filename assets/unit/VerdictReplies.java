// The part of the JUnit harnesses that talks to the judge: see src/program/unit/protocol.ts.
// Names are written in full, since a student's class may be called List or Set.

final class VerdictReplies {
  private static final int LONGEST_TEXT = 8000;
  private final java.io.PrintStream standard = System.out;
  private final java.io.OutputStream output = new java.io.FileOutputStream(java.io.FileDescriptor.out);
  private final java.lang.management.ThreadMXBean threads = java.lang.management.ManagementFactory.getThreadMXBean();
  private final java.util.Map<String, long[]> starts = new java.util.HashMap<>();
  private final java.lang.Object system = java.lang.management.ManagementFactory.getOperatingSystemMXBean();
  private final long started = System.nanoTime();
  private final String mark;
  /** Empty for all. */
  final java.util.Set<String> wanted = new java.util.LinkedHashSet<>();

  VerdictReplies() throws java.io.IOException {
    java.io.BufferedReader input = new java.io.BufferedReader(new java.io.InputStreamReader(System.in, "UTF-8"));
    mark = input.readLine();
    for (String line; (line = input.readLine()) != null;) wanted.add(line);
    input.close();
    System.setIn(new java.io.ByteArrayInputStream(new byte[0]));
  }

  /** The classes that the test file declares, and the static ones inside them. None is initialised. */
  static java.util.List<Class<?>> classesOf(String[] names) {
    java.util.List<Class<?>> classes = new java.util.ArrayList<>();
    for (String name : names) {
      try {
        classes.add(Class.forName(name, false, VerdictReplies.class.getClassLoader()));
      } catch (ClassNotFoundException nested) {
        // It is found through the class around it.
      }
    }
    for (int at = 0; at < classes.size(); at++) {
      for (Class<?> inner : classes.get(at).getDeclaredClasses()) {
        if (java.lang.reflect.Modifier.isStatic(inner.getModifiers())) classes.add(inner);
      }
    }
    return classes;
  }

  void stage(String stage) {
    send("\"stage\":" + quoted(stage));
    // A thread that a test left running must not keep the process.
    if (stage.equals("done")) Runtime.getRuntime().halt(0);
  }

  synchronized void begin(String id) {
    long cpuMs = ((com.sun.management.OperatingSystemMXBean) system).getProcessCpuTime() / 1000000;
    send("\"begin\":" + quoted(id) + ",\"cpuMs\":" + Math.max(0, cpuMs)
         + ",\"wallMs\":" + (System.nanoTime() - started) / 1000000);
    starts.put(id, new long[] {threads.getCurrentThreadCpuTime(), System.nanoTime()});
  }

  /** With no name, it is a failure outside any test. `status` is null where `error` decides it. */
  synchronized void end(String id, String name, String status, Throwable error,
                        java.lang.annotation.Annotation... marks) {
    long[] start = starts.remove(id);
    long cpu = start == null ? 0 : Math.max(0, threads.getCurrentThreadCpuTime() - start[0]);
    long wall = start == null ? 0 : System.nanoTime() - start[1];
    if (status == null) status = statusOf(error);
    if (verdict_unit.VerdictEquals.wasBlind) send("\"suspect\":\"equality\",\"what\":\"\"");
    verdict_unit.VerdictEquals.wasBlind = false;
    send("\"id\":" + quoted(id) + (name == null ? ",\"scope\":true" : ",\"name\":" + quoted(name))
         + ",\"status\":" + quoted(status) + ",\"cpuMs\":" + cpu / 1000000 + ",\"wallMs\":" + wall / 1000000
         + (error == null ? "" : described(error, status)) + graded(marks));
  }

  /** What Gradescope's @GradedTest says. Each library has its own class of that name. The first weight counts. */
  private static String graded(java.lang.annotation.Annotation[] marks) {
    String weight = null;
    boolean isHidden = false;
    for (java.lang.annotation.Annotation mark : marks) {
      if (!mark.annotationType().getSimpleName().equals("GradedTest")) continue;
      for (java.lang.reflect.Method field : mark.annotationType().getDeclaredMethods()) {
        try {
          field.setAccessible(true);
          Object value = field.invoke(mark);
          if (weight == null && field.getName().matches("max_?[sS]core|points")) weight = value.toString();
          if (field.getName().equals("visibility")) isHidden |= !value.toString().equalsIgnoreCase("visible");
        } catch (ReflectiveOperationException unreadable) {
          isHidden = true;
        }
      }
    }
    return ",\"weight\":" + weight + ",\"hidden\":" + isHidden;
  }

  private static String statusOf(Throwable error) {
    if (error == null) return "passed";
    String type = error.getClass().getName();
    if (type.endsWith(".TestTimedOutException") || type.endsWith(".TimeoutException")) return "timeout";
    if (!(error instanceof AssertionError)) return "raised";
    return String.valueOf(error.getMessage()).matches("(?s).*execution (timed out|exceeded timeout).*") ? "timeout"
                                                                                                        : "failed";
  }

  private static String described(Throwable error, String status) {
    StringBuilder trace = new StringBuilder();
    Throwable cause = error;
    for (int depth = 0; cause != null && depth < 5; depth++, cause = cause.getCause()) {
      trace.append(depth > 0                     ? "Caused by: "
                       : status.equals("raised") ? "Exception in thread \"main\" "
                                                 : "")
          .append(cut(cause.toString()))
          .append('\n');
      int shown = 0;
      for (StackTraceElement frame : cause.getStackTrace()) {
        boolean isLibrary =
            frame.getClassName().matches("(java|jdk|sun|junit|org\\.(junit|assertj|hamcrest))\\..*|Verdict.*");
        if (!isLibrary && shown++ < 20) trace.append("\tat ").append(frame).append('\n');
      }
    }
    String said =
        error.getMessage() == null && error.getCause() != null ? error.getCause().toString() : error.getMessage();
    String message =
        status.equals("raised") ? error.getClass().getSimpleName() + (said == null ? "" : ": " + said) : said;
    return ",\"message\":" + quoted(cut(message == null ? "" : message)) + ",\"trace\":" + quoted(trace.toString());
  }

  private static String cut(String text) {
    return text.substring(0, Math.min(text.length(), LONGEST_TEXT));
  }

  private static String quoted(String text) {
    StringBuilder json = new StringBuilder("\"");
    for (char letter : text.toCharArray()) {
      if (letter >= ' ' && letter < 127 && letter != '"' && letter != '\\') json.append(letter);
      else json.append("\\u").append(Integer.toHexString(0x10000 | letter).substring(1));
    }
    return json.append('"').toString();
  }

  private synchronized void send(String fields) {
    standard.flush();
    try {
      output.write(("\n" + mark + " {" + fields + "}\n").getBytes("UTF-8"));
    } catch (java.io.IOException closed) {
      Runtime.getRuntime().halt(1);
    }
  }
}
