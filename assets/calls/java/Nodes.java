package verdict_calls;

import java.lang.reflect.*;
import java.util.*;

/** A class of nodes, which are made from a list and written as one: see src/program/calls/nodes.ts. */
final class Nodes {
  private static final String VALUE_NAMES = "val|value|data|key|item|element|elem|info";
  private static final Map<Class<?>, Nodes> known = new HashMap<>();

  private final Class<?> kind;
  private final Field value;
  private final List<Field> links, fields = new ArrayList<>();
  private Constructor<?>[] constructors;
  private boolean hasNoConstructor;

  /** A link to the node that lies this many levels above. */
  static final class Cycle {
    int levels = 1;
  }

  private Nodes(Class<?> kind) {
    this.kind = kind;
    Map<String, Field> own = new HashMap<>();
    List<Field> others = new ArrayList<>();
    for (Field field : kind.getDeclaredFields()) {
      if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic()) continue;
      field.setAccessible(true);
      fields.add(field);
      if (field.getType() == kind) own.put(field.getName(), field);
      else others.add(field);
    }
    if (own.containsKey("left") && own.containsKey("right")) links = Arrays.asList(own.get("left"), own.get("right"));
    else links = own.containsKey("next") ? Arrays.asList(own.get("next")) : null;
    if (others.size() > 1) others.removeIf(field -> !field.getName().matches(VALUE_NAMES));
    value = others.size() == 1 ? others.get(0) : null;
  }

  /** Null for any other class. */
  static Nodes of(Class<?> kind) {
    if (!Submission.owns(kind) || kind.getSuperclass() != Object.class) return null;
    Nodes nodes = known.get(kind);
    if (nodes == null) known.put(kind, nodes = new Nodes(kind));
    return nodes.value == null || nodes.links == null ? null : nodes;
  }

  /** Why a list was not passed as this type, if it holds what seem to be nodes. */
  static String whyNot(Type type) {
    Class<?> raw = Types.raw(type);
    if (holdsItems(type)) return whyNot(Types.item(type, 0));
    if (!Submission.owns(raw)) return null;
    if (of(raw) != null) return of(raw).hasNoConstructor ? "constructor" : null;
    boolean isNode = raw.getSimpleName().contains("Node");
    for (Field field : raw.getDeclaredFields())
      isNode |= field.getType() == raw && !Modifier.isStatic(field.getModifiers());
    return isNode ? "fields" : null;
  }

  private static boolean holdsItems(Type type) {
    Class<?> raw = Types.raw(type);
    boolean holds = raw.isArray() || Collection.class.isAssignableFrom(raw) && !Submission.owns(raw);
    return holds && !(type instanceof TypeVariable);
  }

  /** "nodes", "nodes[]" and so on, where the type is a node or holds nodes. Else null. */
  static String typeName(Type type) {
    if (of(Types.raw(type)) != null) return "nodes";
    String inner = holdsItems(type) ? typeName(Types.item(type, 0)) : null;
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
    Field back = field("parent|prev|previous", kind);
    Field height = links.size() > 1 ? field("height|h|ht", int.class) : null;
    Field size = links.size() > 1 ? field("size|sz", int.class) : null;
    List<Object> nodes = new ArrayList<>(), parents = new ArrayList<>();
    try {
      for (int at = 0; at < items.size() && (at == 0 || (at - 1) / links.size() < nodes.size()); at++) {
        if (items.get(at) == null && links.size() > 1) continue;
        Object item = decoder.decode(items.get(at), itemType), node = make(item);
        Object parent = at == 0 ? null : nodes.get((at - 1) / links.size());
        value.set(node, item);
        if (at > 0) links.get((at - 1) % links.size()).set(parent, node);
        if (back != null) back.set(node, parent);
        if (size != null) size.set(node, 1);
        nodes.add(node);
        parents.add(parent);
      }
      for (int at = nodes.size() - 1; at > 0; at--) {
        Object node = nodes.get(at), parent = parents.get(at);
        if (size != null) size.set(parent, size.getInt(parent) + size.getInt(node));
        if (height != null) height.set(parent, Math.max(height.getInt(parent), height.getInt(node) + 1));
      }
    } catch (ReflectiveOperationException | IllegalArgumentException unfit) {
      hasNoConstructor = true;
      throw new Decoder.Mismatch();
    }
    return nodes.isEmpty() ? null : nodes.get(0);
  }

  private Field field(String names, Class<?> type) {
    for (Field each : fields)
      if (each != value && each.getType() == type && each.getName().matches(names)) return each;
    return null;
  }

  /** By a constructor that takes the value and any links, or else by one that takes no value. */
  private Object make(Object item) throws ReflectiveOperationException {
    if (constructors == null) {
      constructors = kind.getDeclaredConstructors();
      Arrays.sort(constructors, Comparator.comparingInt(Constructor::getParameterCount));
    }
    for (int wanted = 1; wanted >= 0; wanted--) {
      for (Constructor<?> constructor : constructors) {
        Class<?>[] types = constructor.getParameterTypes();
        Object[] args = new Object[types.length];
        int values = 0;
        for (int at = 0; at < args.length; at++) {
          Constructor<?> outer = types[at] == kind.getEnclosingClass() ? Submission.plainConstructor(types[at]) : null;
          if (outer == null && types[at] != kind) values++;
          args[at] = outer != null ? outer.newInstance() : types[at] == kind ? null : item;
        }
        constructor.setAccessible(true);
        try {
          if (values == wanted) return constructor.newInstance(args);
        } catch (InvocationTargetException | IllegalArgumentException unfit) {
          // It takes another type, or copies a node.
        }
      }
    }
    throw new InstantiationException();
  }

  /** Its values in level order. Null if a list would hide something, such as a node of another class. */
  List<Object> flatten(Object first, int most) throws IllegalAccessException {
    if (fields.size() > links.size() + 1) return null;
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
