// Makes a test's calls on a Java submission, in the sandbox: see src/program/calls/protocol.ts.
// These files are Java 8, and use no lambda or pattern, since the first of each adds to the time of every run.
package verdict_calls;

import java.io.*;
import java.lang.reflect.*;
import java.util.*;

public final class Harness {
  /** The method that holds a written test's code. */
  static final String TEST = "verdict$test";

  private static final int MAX_FRAMES = 40, MAX_MESSAGE = 500;
  private static final Map<String, Object> variables = new HashMap<>();
  private static OutputStream output;
  private static String mark;

  /** Standard output, which the submission cannot close. */
  private static final class Output extends FileOutputStream {
    Output() {
      super(FileDescriptor.out);
    }

    @Override
    public void close() {}
  }

  /** Its argument is the file that the build wrote: see `Plan` in src/program/languages/java/calls.ts. */
  public static void main(String[] args) throws IOException {
    serve(new Output(), args[0]);
    // Threads that the submission left running do not keep it alive.
    Runtime.getRuntime().halt(0);
  }

  /** One test. Batch.java calls it too. */
  public static void serve(OutputStream replies, String planPath) throws IOException {
    output = replies;
    PrintStream errors = System.err;
    System.setOut(new PrintStream(output, true, "UTF-8"));
    mark = readUntil(' ');
    List<?> steps = (List<?>) Json.read(System.in, Integer.parseInt(readUntil('\n')));
    Map<?, ?> plan;
    try (InputStream file = new FileInputStream(planPath)) {
      plan = (Map<?, ?>) Json.read(file, (int) new File(planPath).length());
    }
    Submission submission = new Submission((List<?>) plan.get("classes"));
    reply("{\"loaded\":" + Json.texts((List<?>) plan.get("skipped")) + "}");
    try {
      if (plan.get("missing") != null) throw Unfit.missing((String) plan.get("missing"), (List<?>) plan.get("defined"));
      for (Object step : steps) perform((Map<?, ?>) step, steps, submission);
    } catch (Unfit unfit) {
      reply(unfit.getMessage());
    } catch (Throwable error) {
      while (isWrapper(error)) error = error.getCause();
      errors.print(traceOf(error, submission));
      errors.flush();
      if (error instanceof OutOfMemoryError) Runtime.getRuntime().halt(1);
      List<String> classes = new ArrayList<>();
      for (Class<?> kind = error.getClass(); kind != Object.class; kind = kind.getSuperclass())
        classes.add(kind.getName());
      reply("{\"raises\":" + Json.texts(classes) + ",\"message\":" + Json.quote(messageOf(error)) + "}");
    }
  }

  private static void perform(Map<?, ?> step, List<?> steps, Submission submission) throws Throwable {
    if (step.get("kind").equals("code")) {
      submission.function(TEST).get(0).invoke(null);
      return;
    }
    String name = (String) step.get("name"), variable = (String) step.get("as");
    Object target = variables.get(step.get("on"));
    List<? extends Executable> overloads = variable != null
        ? submission.constructors(name, methodsCalledOn(variable, steps))
        : target != null ? Submission.methods(target.getClass(), name)
                         : submission.function(name);
    Overload chosen = Overload.choose(overloads, (List<?>) step.get("args"), (List<?>) step.get("written"));
    if (variable == null)
      Submission.checkOwn(target, chosen.code, (List<?>) step.get("own"), step.containsKey("helpers"));
    // What static blocks and constructors print is not the call's.
    Class<?> owner = chosen.code.getDeclaringClass();
    Class.forName(owner.getName(), true, owner.getClassLoader());
    if (variable == null && target == null && !Modifier.isStatic(chosen.code.getModifiers())) {
      target = submission.instanceFor((Method) chosen.code);
    }
    reply("{\"begin\":" + Json.texts(chosen.types) + "}");
    Object result = chosen.invoke(target);
    if (variable != null) {
      variables.put(variable, result);
      Encoder.made.put(result, variable);
    }
    Type type = variable != null ? owner : ((Method) chosen.code).getGenericReturnType();
    if (type == void.class) returnedNothing(chosen.args);
    else returned(result, Nodes.typeName(type) == null ? Types.name(type) : Nodes.typeName(type), chosen.args);
  }

  private static Set<Object> methodsCalledOn(String variable, List<?> steps) {
    Set<Object> names = new HashSet<>();
    for (Object step : steps) if (variable.equals(((Map<?, ?>) step).get("on"))) names.add(((Map<?, ?>) step).get("name"));
    return names;
  }

  static void returned(Object result, String type, Object[] args) throws IOException {
    reply("{\"returns\":" + Encoder.encode(result) + ",\"type\":" + Json.quote(type)
          + ",\"args\":" + Encoder.arguments(args) + "}");
  }

  static void returnedNothing(Object[] args) throws IOException {
    reply("{\"args\":" + Encoder.arguments(args) + "}");
  }

  static void reply(String json) throws IOException {
    System.out.flush();
    output.write(("\n" + mark + " " + json + "\n").getBytes("UTF-8"));
  }

  private static String readUntil(char end) throws IOException {
    StringBuilder text = new StringBuilder();
    for (int letter; (letter = System.in.read()) != end && letter >= 0;) text.append((char) letter);
    return text.toString();
  }

  private static boolean isWrapper(Throwable error) {
    return (error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError)
        && error.getCause() != null;
  }

  /** As the JVM prints it, with the submission's frames only. */
  private static String traceOf(Throwable error, Submission submission) {
    String message = messageOf(error);
    StringBuilder trace = new StringBuilder("Exception in thread \"main\" " + error.getClass().getName());
    trace.append(message.isEmpty() ? "\n" : ": " + message + "\n");
    int shown = 0;
    for (StackTraceElement frame : error.getStackTrace()) {
      if (!submission.has(frame.getClassName()) || frame.getMethodName().contains(TEST)) continue;
      if (++shown <= MAX_FRAMES) trace.append("\tat " + frame + "\n");
    }
    return trace.append(shown > MAX_FRAMES ? "\t...\n" : "").toString();
  }

  private static String messageOf(Throwable error) {
    try {
      String message = error.getMessage();
      return message == null ? "" : message.substring(0, Math.min(message.length(), MAX_MESSAGE));
    } catch (Throwable another) {
      return "";
    }
  }
}
