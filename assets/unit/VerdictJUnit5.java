// Runs the JUnit 5 tests of the classes that its arguments name. A test's id is JUnit's own.
// Where they hold tests of JUnit 4 too, those follow.
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

public final class VerdictJUnit5 implements TestExecutionListener {
  private final VerdictReplies replies = new VerdictReplies();
  private TestPlan plan;

  private VerdictJUnit5() throws java.io.IOException {}

  public static void main(String[] names) throws java.io.IOException, ReflectiveOperationException {
    VerdictJUnit5 listener = new VerdictJUnit5();
    Launcher launcher = LauncherFactory.create();
    listener.replies.stage("started");
    List<DiscoverySelector> selectors = new ArrayList<>();
    for (String id : listener.replies.wanted) {
      if (id.startsWith("[")) selectors.add(DiscoverySelectors.selectUniqueId(id));
    }
    if (listener.replies.wanted.isEmpty()) {
      for (Class<?> each : VerdictReplies.classesOf(names)) selectors.add(DiscoverySelectors.selectClass(each));
    }
    launcher.execute(LauncherDiscoveryRequestBuilder.request()
                         .selectors(selectors)
                         .filters(EngineFilter.includeEngines("junit-jupiter"))
                         .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
                         .build(),
                     listener);
    if (Boolean.getBoolean("verdict.junit4")) {
      Class.forName("VerdictJUnit4")
          .getDeclaredMethod("runAll", VerdictReplies.class, String[].class)
          .invoke(null, listener.replies, names);
    }
    listener.replies.stage("done");
  }

  @Override
  public void testPlanExecutionStarted(TestPlan plan) {
    this.plan = plan;
    replies.stage("loaded");
  }

  @Override
  public void executionStarted(TestIdentifier test) {
    if (test.isTest()) replies.begin(test.getUniqueId());
  }

  @Override
  public void executionSkipped(TestIdentifier test, String reason) {
    replies.end(test.getUniqueId(), nameOf(test), "skipped", null, marksOf(test));
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    String status = result.getStatus() == TestExecutionResult.Status.ABORTED ? "skipped" : null;
    Throwable error = result.getThrowable().orElse(null);
    if (test.isTest() || error != null) {
      replies.end(test.getUniqueId(), test.isTest() ? nameOf(test) : null, status, error, marksOf(test));
    }
  }

  /** The annotations of its method, then of its classes. A dynamic test has those of the method that made it. */
  private Annotation[] marksOf(TestIdentifier test) {
    List<Annotation> marks = new ArrayList<>();
    for (TestIdentifier each = test; each != null; each = plan.getParent(each).orElse(null)) {
      TestSource source = each.getSource().orElse(null);
      if (source instanceof MethodSource)
        Collections.addAll(marks, ((MethodSource) source).getJavaMethod().getAnnotations());
      if (source instanceof ClassSource)
        Collections.addAll(marks, ((ClassSource) source).getJavaClass().getAnnotations());
    }
    return marks.toArray(new Annotation[0]);
  }

  /** As StackTest.WhenEmpty.pops[2], from [engine:…]/[class:a.StackTest]/[nested-class:WhenEmpty]/… */
  private static String nameOf(TestIdentifier test) {
    StringBuilder name = new StringBuilder();
    for (String segment : test.getUniqueId().replaceFirst("^[^/]*/\\[", "").replaceFirst("]$", "").split("]/\\[")) {
      String value = segment.substring(segment.indexOf(':') + 1).replaceFirst("\\(.*", "").replaceFirst(".*\\.", "");
      if (value.startsWith("#")) name.append('[').append(value.substring(1)).append(']');
      else name.append(name.length() == 0 ? "" : ".").append(value.replace('$', '.'));
    }
    return name.toString();
  }
}
