// Runs the JUnit 4 tests of the classes that its arguments name. A test's id is its class and its place in it,
// since the name of a parameterised test may hold anything.
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

public final class VerdictJUnit4 extends RunListener {
  private final VerdictReplies replies;
  private final String scope;
  private final Map<Description, String> ids = new HashMap<>();
  private String status;
  private Throwable error;

  private VerdictJUnit4(VerdictReplies replies, Class<?> tests) {
    this.replies = replies;
    scope = tests.getName() + "#";
  }

  public static void main(String[] names) throws java.io.IOException {
    VerdictReplies replies = new VerdictReplies();
    new JUnitCore();
    replies.stage("started");
    replies.stage("loaded");
    runAll(replies, names);
    replies.stage("done");
  }

  static void runAll(VerdictReplies replies, String[] names) {
    Set<Description> seen = new HashSet<>();
    for (Class<?> each : VerdictReplies.classesOf(names)) {
      if (holdsTests(each)) new VerdictJUnit4(replies, each).run(each, seen);
    }
  }

  private static boolean holdsTests(Class<?> type) {
    if (type.isAnnotationPresent(RunWith.class)) return true;
    if (Modifier.isAbstract(type.getModifiers())) return false;
    for (Method method : type.getMethods())
      if (method.isAnnotationPresent(org.junit.Test.class)) return true;
    return junit.framework.TestCase.class.isAssignableFrom(type);
  }

  private void run(Class<?> tests, Set<Description> seen) {
    Runner runner = Request.aClass(tests).getRunner();
    number(runner.getDescription(), seen);
    Filter filter = new Filter() {
      @Override
      public boolean shouldRun(Description test) {
        for (Description child : test.getChildren())
          if (shouldRun(child)) return true;
        return ids.containsKey(test) && (replies.wanted.isEmpty() || replies.wanted.contains(ids.get(test)));
      }

      @Override
      public String describe() {
        return "the selected tests";
      }
    };
    if (!filter.shouldRun(runner.getDescription())) return;
    JUnitCore core = new JUnitCore();
    core.addListener(this);
    core.run(Request.runner(runner).filterWith(filter));
  }

  /** A class that a suite has already run is not run again. */
  private void number(Description test, Set<Description> seen) {
    if (test.isTest() && seen.add(test)) ids.put(test, scope + ids.size());
    for (Description child : test.getChildren()) number(child, seen);
  }

  @Override
  public void testStarted(Description test) {
    status = null;
    error = null;
    if (ids.containsKey(test)) replies.begin(ids.get(test));
  }

  @Override
  public void testFailure(Failure failure) {
    note(failure, null);
  }

  @Override
  public void testAssumptionFailure(Failure failure) {
    note(failure, "skipped");
  }

  private void note(Failure failure, String given) {
    if (!ids.containsKey(failure.getDescription())) replies.end(scope, null, given, failure.getException());
    else if (error == null) {
      status = given;
      error = failure.getException();
    }
  }

  @Override
  public void testIgnored(Description test) {
    if (ids.containsKey(test)) replies.end(ids.get(test), nameOf(test), "skipped", null, marksOf(test));
  }

  @Override
  public void testFinished(Description test) {
    if (!ids.containsKey(test)) return;
    replies.end(ids.get(test), nameOf(test), status, error, marksOf(test));
  }

  /** The annotations of its method, then of its class. */
  private static Annotation[] marksOf(Description test) {
    java.util.List<Annotation> marks = new java.util.ArrayList<>(test.getAnnotations());
    if (test.getTestClass() != null) java.util.Collections.addAll(marks, test.getTestClass().getAnnotations());
    return marks.toArray(new Annotation[0]);
  }

  private static String nameOf(Description test) {
    String owner = test.getClassName().replaceFirst(".*\\.", "").replace('$', '.');
    return test.getMethodName() == null ? owner : owner + "." + test.getMethodName();
  }
}
