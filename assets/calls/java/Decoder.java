package verdict_calls;

import java.lang.reflect.*;
import java.math.*;
import java.util.*;

/** Converts the values that were sent to declared types. Nothing is rounded or cut to fit, but for a float. */
final class Decoder {
  static final class Mismatch extends Exception {}

  /** Of two types that fit, Java would choose the earlier. */
  private static final List<Class<?>> PREFERRED = Arrays.<Class<?>>asList(
      boolean.class, int.class, long.class, double.class, float.class, String.class, char.class, Boolean.class,
      Integer.class, Long.class, Double.class, Character.class, short.class, byte.class);
  private static final int OTHER_KIND = 50;

  /** The cost of the least natural conversion so far. */
  int worst;

  static int rank(Class<?> kind) {
    if (kind.isArray()) return rank(kind.getComponentType());
    return PREFERRED.contains(kind) ? PREFERRED.indexOf(kind) : PREFERRED.size() + (kind == Object.class ? 2 : 1);
  }

  Object decode(Object value, Type type) throws Mismatch {
    Class<?> raw = Types.raw(type), kind = Types.boxed(raw);
    if (value == null && !raw.isPrimitive()) return null;
    if (value instanceof List && Nodes.of(raw) != null) {
      worst = OTHER_KIND;
      return Nodes.of(raw).link((List<?>) value, type, this);
    }
    Object decoded = value;
    if (value instanceof Long) decoded = integer((Long) value, kind);
    else if (value instanceof String) decoded = text((String) value, kind);
    else if (value instanceof List) decoded = items((List<?>) value, type, false);
    else if (value instanceof Map) {
      Map.Entry<?, ?> tagged = ((Map<?, ?>) value).entrySet().iterator().next();
      Object tag = tagged.getKey(), content = tagged.getValue();
      if (tag.equals("int")) decoded = large(new BigInteger((String) content), kind);
      else if (tag.equals("float")) decoded = real((String) content, kind);
      else if (tag.equals("map")) decoded = map((List<?>) content, type);
      else decoded = items((List<?>) content, type, tag.equals("set"));
    }
    if (!kind.isInstance(decoded)) throw new Mismatch();
    return decoded;
  }

  private Object integer(long value, Class<?> kind) throws Mismatch {
    if (value == (int) value && kind.isAssignableFrom(Integer.class)) return (int) value;
    if (kind.isAssignableFrom(Long.class)) return value;
    if (kind == Short.class && value == (short) value) return (short) value;
    if (kind == Byte.class && value == (byte) value) return (byte) value;
    return kind == BigInteger.class ? BigInteger.valueOf(value) : real(Long.toString(value), kind);
  }

  private Object large(BigInteger value, Class<?> kind) throws Mismatch {
    if (value.bitLength() < 64) return integer(value.longValue(), kind);
    return kind.isInstance(value) ? value : real(value.toString(), kind);
  }

  private Object real(String text, Class<?> kind) throws Mismatch {
    if (kind == Float.class) return Float.valueOf(text);
    if (kind != BigDecimal.class) return Double.valueOf(text);
    if (!Double.isFinite(Double.parseDouble(text))) throw new Mismatch();
    return new BigDecimal(text);
  }

  private Object text(String text, Class<?> kind) {
    if (kind.isInstance(text)) return text;
    if (kind == Character.class && text.length() == 1) return text.charAt(0);
    worst = OTHER_KIND;
    if (kind == char[].class) return text.toCharArray();
    if (kind == StringBuilder.class) return new StringBuilder(text);
    if (kind.isEnum())
      for (Object constant : kind.getEnumConstants())
        if (((Enum<?>) constant).name().equals(text)) return constant;
    return text;
  }

  @SuppressWarnings("unchecked")
  private Object items(List<?> items, Type type, boolean isSet) throws Mismatch {
    Class<?> kind = Types.raw(type);
    Type item = Types.item(type, 0);
    if (kind.isArray()) {
      if (isSet) worst = OTHER_KIND;
      Object array = Array.newInstance(kind.getComponentType(), items.size());
      for (int at = 0; at < items.size(); at++) Array.set(array, at, decode(items.get(at), item));
      return array;
    }
    Object natural = isSet ? new LinkedHashSet<>() : new ArrayList<>();
    Object made = kind.isInstance(natural)
        ? natural
        : create(kind, ArrayList.class, LinkedList.class, LinkedHashSet.class, TreeSet.class);
    if (!(made instanceof Collection)) throw new Mismatch();
    if (isSet != made instanceof Set) worst = OTHER_KIND;
    for (Object each : items) ((Collection<Object>) made).add(decode(each, item));
    return made;
  }

  @SuppressWarnings("unchecked")
  private Object map(List<?> pairs, Type type) throws Mismatch {
    Object made = create(Types.raw(type), LinkedHashMap.class, TreeMap.class);
    if (!(made instanceof Map)) throw new Mismatch();
    Type key = Types.item(type, 0), item = Types.item(type, 1);
    for (Object each : pairs) {
      List<?> pair = (List<?>) each;
      ((Map<Object, Object>) made).put(decode(pair.get(0), key), decode(pair.get(1), item));
    }
    return made;
  }

  /** The first of the usual classes that fits; else the JDK's class that is asked for. */
  private static Object create(Class<?> kind, Class<?>... usual) throws Mismatch {
    try {
      for (Class<?> each : usual)
        if (kind.isAssignableFrom(each)) return each.getConstructor().newInstance();
      if (Submission.owns(kind)) throw new Mismatch();
      return kind.getConstructor().newInstance();
    } catch (ReflectiveOperationException none) {
      throw new Mismatch();
    }
  }
}
