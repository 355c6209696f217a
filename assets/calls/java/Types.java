package verdict_calls;

import java.lang.reflect.*;
import java.util.*;

/** Reads declared types. A type variable or a wildcard stands for its bound. */
final class Types {
  private static final List<Class<?>> PRIMITIVES = Arrays.<Class<?>>asList(
      int.class, long.class, double.class, float.class, short.class, byte.class, char.class, boolean.class);
  private static final List<Class<?>> BOXES = Arrays.<Class<?>>asList(
      Integer.class, Long.class, Double.class, Float.class, Short.class, Byte.class, Character.class, Boolean.class);

  static Class<?> boxed(Class<?> kind) {
    return kind.isPrimitive() ? BOXES.get(PRIMITIVES.indexOf(kind)) : kind;
  }

  static Class<?> raw(Type type) {
    if (type instanceof Class) return (Class<?>) type;
    if (type instanceof ParameterizedType) return raw(((ParameterizedType) type).getRawType());
    if (type instanceof GenericArrayType) return Array.newInstance(raw(item(type, 0)), 0).getClass();
    return raw(bound(type));
  }

  /** What an array holds, or a type's argument at this position. */
  static Type item(Type type, int at) {
    if (type instanceof Class) return raw(type).isArray() ? raw(type).getComponentType() : Object.class;
    if (type instanceof GenericArrayType) return ((GenericArrayType) type).getGenericComponentType();
    if (!(type instanceof ParameterizedType)) return item(bound(type), at);
    Type[] items = ((ParameterizedType) type).getActualTypeArguments();
    return at < items.length ? items[at] : Object.class;
  }

  /** As source text: "List<int[]>". */
  static String name(Type type) {
    if (type instanceof GenericArrayType) return name(item(type, 0)) + "[]";
    if (type instanceof WildcardType) return name(bound(type));
    if (!(type instanceof ParameterizedType)) return raw(type).getSimpleName();
    return raw(type).getSimpleName() + "<" + names(((ParameterizedType) type).getActualTypeArguments()) + ">";
  }

  static String names(Type[] types) {
    List<String> names = new ArrayList<>();
    for (Type type : types) names.add(name(type));
    return String.join(", ", names);
  }

  /** The class of a literal, where its value alone does not tell; else null. */
  static Class<?> ofLiteral(String text) {
    if (text.startsWith("\"")) return String.class;
    if (text.startsWith("'"))
      return text.length() == 3 || text.length() == 4 && text.charAt(1) == '\\' ? Character.class : null;
    if (text.startsWith("List.") || text.startsWith("Arrays.")) return List.class;
    if (text.toUpperCase().endsWith("L") && Character.isDigit(text.charAt(text.length() - 2))) return Long.class;
    if (!text.startsWith("new") || !text.contains("[")) return null;
    String name = text.substring(3, text.indexOf('[')).trim();
    Class<?> kind = name.equals("String") ? String.class : null;
    for (Class<?> each : PRIMITIVES)
      if (each.getName().equals(name)) kind = each;
    for (Class<?> each : BOXES)
      if (each.getSimpleName().equals(name)) kind = each;
    for (int at = text.indexOf('['); kind != null && text.startsWith("[]", at); at += 2)
      kind = Array.newInstance(kind, 0).getClass();
    return kind;
  }

  private static Type bound(Type type) {
    if (type instanceof TypeVariable) return ((TypeVariable<?>) type).getBounds()[0];
    Type[] lower = ((WildcardType) type).getLowerBounds();
    return lower.length > 0 ? lower[0] : ((WildcardType) type).getUpperBounds()[0];
  }
}
