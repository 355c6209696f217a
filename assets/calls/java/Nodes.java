package verdict_calls;

import java.lang.reflect.*;
import java.util.*;

/** A class of nodes, which are made from a list and written as one: see src/program/calls/nodes.ts. */
final class Nodes {
  private static final Map<Class<?>, Nodes> known = new HashMap<>();

  private final Class<?> kind;
  private final Field value;
  private final List<Field> links;

  /** A link to the node that lies this many levels above. */
  static final class Cycle {
    int levels = 1;
  }

  private Nodes(Class<?> kind, Field value, List<Field> links) {
    this.kind = kind;
    this.value = value;
    this.links = links;
  }

  /** Null for any other class. */
  static Nodes of(Class<?> kind) {
    if (!Submission.owns(kind) || kind.getSuperclass() != Object.class) return null;
    if (known.containsKey(kind)) return known.get(kind);
    Map<String, Field> links = new TreeMap<>();
    List<Field> others = new ArrayList<>();
    for (Field field : kind.getDeclaredFields()) {
      if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic()) continue;
      field.setAccessible(true);
      if (field.getType() == kind) links.put(field.getName(), field);
      else others.add(field);
    }
    String names = String.join(" ", links.keySet());
    boolean isNode = others.size() == 1 && (names.equals("next") || names.equals("left right"));
    known.put(kind, isNode ? new Nodes(kind, others.get(0), new ArrayList<>(links.values())) : null);
    return known.get(kind);
  }

  /** "nodes", "nodes[]" and so on, where the type is a node or holds nodes. Else null. */
  static String typeName(Type type) {
    Class<?> raw = Types.raw(type);
    if (of(raw) != null) return "nodes";
    boolean holds = raw.isArray() || Collection.class.isAssignableFrom(raw) && !Submission.owns(raw);
    String inner = holds && !(type instanceof TypeVariable) ? typeName(Types.item(type, 0)) : null;
    return inner == null ? null : inner + "[]";
  }

  /** The class, and then its fields. */
  List<String> names() {
    List<String> names = new ArrayList<>(Arrays.asList(kind.getSimpleName(), value.getName()));
    for (Field link : links) names.add(link.getName());
    return names;
  }

  Object link(List<?> items, Type type, Decoder decoder) throws Decoder.Mismatch {
    Type itemType = value.getGenericType() instanceof TypeVariable ? Types.item(type, 0) : value.getGenericType();
    Constructor<?> simplest = null;
    for (Constructor<?> each : kind.getDeclaredConstructors())
      if (simplest == null || each.getParameterCount() < simplest.getParameterCount()) simplest = each;
    List<Object> nodes = new ArrayList<>();
    try {
      for (int at = 0; at < items.size() && (at == 0 || (at - 1) / links.size() < nodes.size()); at++) {
        if (items.get(at) == null && links.size() > 1) continue;
        Object item = decoder.decode(items.get(at), itemType), node = make(simplest, item);
        value.set(node, item);
        if (at > 0) links.get((at - 1) % links.size()).set(nodes.get((at - 1) / links.size()), node);
        nodes.add(node);
      }
    } catch (ReflectiveOperationException | IllegalArgumentException unfit) {
      throw new Decoder.Mismatch();
    }
    return nodes.isEmpty() ? null : nodes.get(0);
  }

  private Object make(Constructor<?> constructor, Object item) throws ReflectiveOperationException {
    Class<?>[] types = constructor.getParameterTypes();
    Object[] args = new Object[types.length];
    for (int at = 0; at < args.length; at++) {
      Constructor<?> outer = types[at] == kind.getEnclosingClass() ? Submission.plainConstructor(types[at]) : null;
      args[at] = outer != null ? outer.newInstance() : types[at] == kind ? null : item;
    }
    constructor.setAccessible(true);
    return constructor.newInstance(args);
  }

  /** Its values in level order. Null if a list would hide something, such as a node of another class. */
  List<Object> flatten(Object first, int most) throws IllegalAccessException {
    List<Object> queue = new ArrayList<>(Collections.singleton(first)), items = new ArrayList<>();
    List<Integer> parents = new ArrayList<>(Collections.singleton(-1));
    Map<Object, Object> seen = new IdentityHashMap<>();
    for (int at = 0; at < queue.size() && at <= 2 * most; at++) {
      Object node = queue.get(at);
      if (node == null) {
        if (links.size() > 1) items.add(null);
        continue;
      }
      if (node.getClass() != kind || Encoder.made.containsKey(node)) return null;
      if (links.size() > 1 && value.get(node) == null) return null;
      Cycle cycle = new Cycle();
      int above = seen.put(node, node) == null ? -1 : parents.get(at);
      for (; above >= 0 && queue.get(above) != node; cycle.levels++) above = parents.get(above);
      items.add(above >= 0 ? cycle : value.get(node));
      for (int link = 0; link < links.size() && above < 0; link++) {
        queue.add(links.get(link).get(node));
        parents.add(at);
      }
    }
    while (links.size() > 1 && items.get(items.size() - 1) == null) items.remove(items.size() - 1);
    return items;
  }
}
