package verdict_calls;

import java.lang.reflect.*;
import java.util.*;

/** A method or constructor, with a call's arguments converted to its parameters. */
final class Overload {
  private static final int VARARGS_COST = 1000, SPELLING_COST = 100;

  final Executable code;
  final Object[] args;
  final List<String> types = new ArrayList<>();
  private final boolean spreads;
  private long cost;

  /** The one that needs the least conversion; of equals, the first. `written` is each argument's source text, or null. */
  static Overload choose(List<? extends Executable> overloads, List<?> values, List<?> written) throws Unfit {
    Overload best = null;
    for (Executable code : overloads) {
      for (boolean spreads : new boolean[] {false, true}) {
        int count = parametersOf(code).length;
        if (spreads ? !code.isVarArgs() || values.size() < count - 1 : values.size() != count) continue;
        try {
          Overload fitted = new Overload(code, values, written, spreads);
          if (best == null || fitted.cost < best.cost) best = fitted;
        } catch (Decoder.Mismatch | ClassCastException | NullPointerException mismatch) {
          // A collection may refuse an item, as a TreeSet does null. The next overload may fit.
        }
      }
    }
    if (best != null) return best;
    Set<String> signatures = new LinkedHashSet<>();
    String whyNotNodes = null;
    for (Executable code : overloads) {
      Type[] types = parametersOf(code);
      for (int at = 0; at < types.length && types.length == values.size() && whyNotNodes == null; at++)
        if (values.get(at) instanceof List) whyNotNodes = Nodes.whyNot(types[at]);
      String name = code instanceof Method ? code.getName() : code.getDeclaringClass().getSimpleName();
      signatures.add(name + "(" + Types.names(types) + ")");
    }
    throw Unfit.signature(String.join(" or ", signatures), whyNotNodes);
  }

  private Overload(Executable code, List<?> values, List<?> written, boolean spreads) throws Decoder.Mismatch {
    this.code = code;
    this.spreads = spreads;
    Type[] parameters = parametersOf(code);
    Decoder decoder = new Decoder();
    args = new Object[values.size()];
    for (int at = 0; at < args.length; at++) {
      Type type =
          spreads && at >= parameters.length - 1 ? Types.item(parameters[parameters.length - 1], 0) : parameters[at];
      Class<?> raw = Types.raw(type);
      Class<?> spelled = written == null ? null : Types.ofLiteral((String) written.get(at));
      boolean narrows = spelled != null && !spelled.isArray() && raw != spelled && raw.isAssignableFrom(spelled);
      args[at] = decoder.decode(values.get(at), narrows && !spelled.isInterface() ? spelled : type);
      if (spelled != null && Types.boxed(raw) != spelled) cost += narrows ? SPELLING_COST / 2 : SPELLING_COST;
      // The class that was passed, so that the call as it is shown passes one that can be changed too.
      boolean isCollection = raw.isInterface() && (args[at] instanceof Collection || args[at] instanceof Map);
      String name = Types.name(type);
      if (isCollection) name = args[at].getClass().getSimpleName() + name.substring(raw.getSimpleName().length());
      types.add(Nodes.typeName(type) == null ? name : Nodes.typeName(type));
    }
    cost += decoder.worst + (spreads ? VARARGS_COST : 0);
    for (int at = 0; at < args.length && !spreads; at++) cost += Decoder.rank(Types.raw(parameters[at]));
  }

  Object invoke(Object target) throws ReflectiveOperationException {
    List<Object> passed = new ArrayList<>(Arrays.asList(args));
    if (spreads) {
      List<Object> rest = passed.subList(parametersOf(code).length - 1, args.length);
      Object array =
          Array.newInstance(code.getParameterTypes()[code.getParameterCount() - 1].getComponentType(), rest.size());
      for (int at = 0; at < rest.size(); at++) Array.set(array, at, rest.get(at));
      rest.clear();
      passed.add(array);
    }
    if (code instanceof Method) return ((Method) code).invoke(target, passed.toArray());
    if (isOfInnerClass(code)) {
      Constructor<?> outer = Submission.plainConstructor(code.getDeclaringClass().getEnclosingClass());
      passed.add(0, outer == null ? null : outer.newInstance());
    }
    return ((Constructor<?>) code).newInstance(passed.toArray());
  }

  /** Without the outer object that an inner class's constructor takes. */
  private static Type[] parametersOf(Executable code) {
    Type[] types = code.getGenericParameterTypes();
    boolean hasOuter = isOfInnerClass(code) && types.length == code.getParameterCount();
    return hasOuter ? Arrays.copyOfRange(types, 1, types.length) : types;
  }

  private static boolean isOfInnerClass(Executable code) {
    Class<?> owner = code.getDeclaringClass();
    return code instanceof Constructor && owner.isMemberClass() && !Modifier.isStatic(owner.getModifiers());
  }
}
