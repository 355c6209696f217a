package verdict_calls;

import java.lang.reflect.*;
import java.util.*;

/** Finds what a test names among the submission's classes. */
final class Submission {
  /** Those of the entry file come first. */
  private final List<Class<?>> classes = new ArrayList<>();
  private final List<?> names;
  private final Map<Class<?>, Object> instances = new HashMap<>();

  Submission(List<?> names) {
    this.names = names;
    for (Object name : names) {
      try {
        Class<?> found = Class.forName((String) name, false, Submission.class.getClassLoader());
        found.getDeclaredMethods();
        if (!found.isAnonymousClass() && !found.isLocalClass() && !found.isSynthetic()) classes.add(found);
      } catch (ClassNotFoundException | LinkageError stale) {
        // It was handed in compiled and does not fit this JVM, or it needs a file that did not compile.
      }
    }
  }

  static boolean owns(Class<?> kind) {
    return !kind.isArray() && kind.getClassLoader() == Submission.class.getClassLoader();
  }

  boolean has(String className) {
    return names.contains(className);
  }

  /** The overloads of "method" or "Class.method". Another class may hold it, if only one does. */
  List<Method> function(String qualified) throws Unfit {
    int dot = qualified.lastIndexOf('.');
    String name = qualified.substring(dot + 1);
    List<Class<?>> named = dot < 0 ? Collections.<Class<?>>emptyList() : named(qualified.substring(0, dot));
    if (!named.isEmpty()) return methods(named.get(0), name);
    List<Method> statics = new ArrayList<>(), others = new ArrayList<>();
    Set<Class<?>> holders = new HashSet<>();
    Set<String> defined = new LinkedHashSet<>();
    for (Class<?> kind : classes) {
      for (Method method : declaredIn(kind)) {
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        if (!isStatic && plainConstructor(kind) == null) continue;
        defined.add(method.getName());
        if (!method.getName().equals(name)) continue;
        (isStatic ? statics : others).add(accessible(method));
        holders.add(kind);
      }
    }
    if (holders.isEmpty()) throw Unfit.missing(name, defined);
    if (dot >= 0 && holders.size() > 1) throw Unfit.missing(qualified.substring(0, dot), simpleNames());
    statics.addAll(others);
    return statics;
  }

  /** The overloads of a class's method, inherited ones included. */
  static List<Method> methods(Class<?> owner, String name) throws Unfit {
    List<Method> all = new ArrayList<>(), found = new ArrayList<>();
    for (Class<?> kind = owner; kind != null && owns(kind); kind = kind.getSuperclass()) all.addAll(declaredIn(kind));
    Collections.addAll(all, owner.getMethods());
    Set<String> defined = new LinkedHashSet<>();
    for (Method method : all) {
      if (method.getName().equals(name)) found.add(accessible(method));
      else if (method.getDeclaringClass() != Object.class) defined.add(method.getName());
    }
    if (found.isEmpty()) throw Unfit.missing(name, defined);
    return found;
  }

  /** The JDK's class may not lend a method that the reference writes, nor all of a class's methods. */
  static void checkOwn(Object target, Executable method, List<?> own, boolean hasReference) throws Unfit {
    if (owns(method.getDeclaringClass()) || target instanceof Throwable || target instanceof Enum) return;
    boolean isEmpty = !hasReference && (target == null || declaredIn(target.getClass()).isEmpty());
    String name = (target == null ? "" : target.getClass().getSimpleName() + ".") + method.getName();
    boolean isWritten = own != null && own.contains(name);
    if (isWritten || isEmpty && method.getDeclaringClass() != Object.class) throw Unfit.borrowed(method.getName());
  }

  /** Those of the class of this name; else of the one class that has the most of the methods that will be called. */
  List<Constructor<?>> constructors(String name, Set<Object> called) throws Unfit {
    List<Class<?>> best = named(name);
    if (best.isEmpty()) {
      int most = Math.min(1, called.size());
      for (Class<?> kind : classes) {
        if (Modifier.isAbstract(kind.getModifiers()) || kind.isEnum()) continue;
        Set<String> has = new HashSet<>();
        for (Method method : declaredIn(kind))
          if (called.contains(method.getName())) has.add(method.getName());
        if (has.size() > most) best.clear();
        if (has.size() >= most) best.add(kind);
        most = Math.max(most, has.size());
      }
      // An object on which nothing is called cannot be the wrong one.
      if (best.isEmpty() || best.size() > 1 && !called.isEmpty()) throw Unfit.missing(name, simpleNames());
    }
    List<Constructor<?>> found = new ArrayList<>();
    for (Class<?> kind : best) {
      for (Constructor<?> each : kind.getDeclaredConstructors())
        if (!each.isSynthetic()) found.add(accessible(each));
    }
    if (found.isEmpty()) throw Unfit.missing("a constructor of " + name, found);
    return found;
  }

  /** One object for each class, on which its methods serve as functions. A Solution serves only once. */
  Object instanceFor(Method method) throws ReflectiveOperationException, Unfit {
    Class<?> owner = method.getDeclaringClass();
    Constructor<?> constructor = plainConstructor(owner);
    if (constructor == null) throw Unfit.missing("static " + method.getName(), Collections.emptyList());
    if (!instances.containsKey(owner) || owner.getSimpleName().equals("Solution"))
      instances.put(owner, constructor.newInstance());
    return instances.get(owner);
  }

  static Constructor<?> plainConstructor(Class<?> kind) {
    if (Modifier.isAbstract(kind.getModifiers())) return null;
    for (Constructor<?> each : kind.getDeclaredConstructors())
      if (each.getParameterCount() == 0) return accessible(each);
    return null;
  }

  private List<Class<?>> named(String name) {
    List<Class<?>> found = new ArrayList<>();
    String simple = name.substring(name.lastIndexOf('.') + 1);
    for (Class<?> kind : classes)
      if (kind.getSimpleName().equals(simple)) found.add(kind);
    return found;
  }

  private List<String> simpleNames() {
    List<String> found = new ArrayList<>();
    for (Class<?> kind : classes) found.add(kind.getSimpleName());
    return found;
  }

  /** In a fixed order, which reflection does not give. */
  private static Collection<Method> declaredIn(Class<?> kind) {
    Map<String, Method> found = new TreeMap<>();
    for (Method method : kind.getDeclaredMethods()) {
      if (!method.isSynthetic()) found.put(method.getName() + Arrays.toString(method.getParameterTypes()), method);
    }
    return found.values();
  }

  private static <T extends Executable> T accessible(T code) {
    if (owns(code.getDeclaringClass())) code.setAccessible(true);
    return code;
  }
}
