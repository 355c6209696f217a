package verdict_calls;

import java.lang.reflect.*;
import java.math.*;
import java.util.*;

/** Writes a result as a `Value`. The submission's objects are read by their fields, never by equals or toString. */
final class Encoder {
  private static final int MAX_DEPTH = 500, MAX_VALUES = 3_000_000, MAX_STATE = 2000;
  private static final long MAX_SAFE = (1L << 53) - 1;
  /** Each object that the test made, with its variable. */
  static final Map<Object, String> made = new IdentityHashMap<>();

  private final StringBuilder json = new StringBuilder();
  private final Map<Object, Integer> depths = new IdentityHashMap<>();
  private Map<Object, Boolean> described = new IdentityHashMap<>();
  private int left = MAX_VALUES;

  private static final class TooLarge extends RuntimeException {
    TooLarge(String what) {
      super(what);
    }
  }

  static String encode(Object value) {
    try {
      Encoder encoder = new Encoder();
      encoder.value(value);
      return encoder.json.toString();
    } catch (TooLarge error) {
      return "{\"opaque\":\"" + error.getMessage() + "\"}";
    }
  }

  /** A function that the test passed is left out, as a call cannot change it. */
  static String arguments(Object[] args) {
    List<String> each = new ArrayList<>();
    for (Object arg : args) each.add(arg != null && arg.getClass().isSynthetic() ? "null" : encode(arg));
    return "[" + String.join(",", each) + "]";
  }

  private void value(Object value) {
    boolean isOwn = value != null && Submission.owns(value.getClass());
    if (value == null || value instanceof Boolean) json.append(value);
    else if (value instanceof Nodes.Cycle) json.append("{\"cycle\":" + ((Nodes.Cycle) value).levels + "}");
    else if (value instanceof Enum) Json.quote(((Enum<?>) value).name(), json);
    else if (!isOwn && value instanceof Number) number((Number) value);
    else if (!isOwn && (value instanceof CharSequence || value instanceof Character))
      Json.quote(value.toString(), json);
    else if (value.getClass().isSynthetic()) json.append("{\"opaque\":\"a function\"}");
    else if (value instanceof Class) json.append("{\"opaque\":\"a class\"}");
    else if (made.containsKey(value) && !depths.containsKey(value)) madeObject(value);
    else if (depths.containsKey(value)) json.append("{\"cycle\":" + (depths.size() - depths.get(value)) + "}");
    else {
      if (depths.size() >= MAX_DEPTH) throw new TooLarge("a value nested over 500 levels deep");
      depths.put(value, depths.size());
      if (!nodes(value)) compound(value);
      depths.remove(value);
    }
  }

  /** False, with nothing written, unless it is a linked list or a binary tree. */
  private boolean nodes(Object first) {
    Nodes nodes = first instanceof Collection ? null : Nodes.of(first.getClass());
    List<Object> items;
    try {
      items = nodes == null ? null : nodes.flatten(first, left);
    } catch (IllegalAccessException impossible) {
      throw new IllegalStateException(impossible);
    }
    if (items == null) return false;
    json.append("{\"nodes\":");
    items(items.iterator());
    json.append(",\"of\":" + Json.texts(nodes.names()) + "}");
    return true;
  }

  /** By its variable, and the first time also by its state, unless that is large. */
  private void madeObject(Object value) {
    json.append("{\"made\":" + Json.quote(made.get(value)));
    if (depths.size() < MAX_DEPTH / 4 && described.put(value, true) == null) {
      Encoder inner = new Encoder();
      inner.described = described;
      inner.left = Math.min(left, MAX_STATE);
      inner.depths.putAll(depths);
      inner.depths.put(value, depths.size());
      try {
        inner.compound(value);
        json.append(",\"state\":").append(inner.json);
      } catch (RuntimeException tooLargeOrUnfinished) {
        // Its variable has to do.
      }
    }
    json.append('}');
  }

  private void number(Number value) {
    boolean isReal = value instanceof Double || value instanceof Float || value instanceof BigDecimal;
    long whole = value.longValue();
    boolean isSafe = -MAX_SAFE <= whole && whole <= MAX_SAFE
        && !(value instanceof BigInteger && ((BigInteger) value).bitLength() > 53);
    if (!isReal && isSafe) json.append(whole);
    else json.append(isReal ? "{\"float\":\"" : "{\"int\":\"").append(value).append("\"}");
  }

  private void compound(Object value) {
    if (value.getClass().isArray()) {
      int length = Array.getLength(value);
      spend(length);
      json.append('[');
      for (int at = 0; at < length; at++) {
        if (at > 0) json.append(',');
        value(Array.get(value, at));
      }
      json.append(']');
    } else if (value instanceof Set) {
      json.append("{\"set\":");
      items(((Set<?>) value).iterator());
      json.append('}');
    } else if (value.getClass() == PriorityQueue.class) {
      // Its own iterator shows the heap, which depends on the order of adding.
      List<Object> inOrder = new ArrayList<>();
      for (Queue<?> copy = new PriorityQueue<>((PriorityQueue<?>) value); !copy.isEmpty();) inOrder.add(copy.poll());
      items(inOrder.iterator());
    } else if (value instanceof Collection) items(((Collection<?>) value).iterator());
    else {
      boolean isMap = value instanceof Map;
      Map<?, ?> pairs = isMap ? (Map < ?, ? >) value : fieldsOf(value);
      if (pairs == null) {
        json.append("{\"opaque\":" + Json.quote("a " + value.getClass().getName() + " object") + "}");
        return;
      }
      json.append(isMap ? "{\"map\":" : "{\"object\":" + Json.quote(value.getClass().getSimpleName()) + ",\"fields\":");
      pairs(pairs);
      json.append('}');
    }
  }

  /** Null for an object of the JDK that does not show its value. */
  private Map<String, Object> fieldsOf(Object value) {
    Map<String, Object> fields = new LinkedHashMap<>();
    if (Submission.owns(value.getClass())) addFields(value, value.getClass(), fields);
    else if (value instanceof Optional) fields.put("value", ((Optional<?>) value).orElse(null));
    else if (value instanceof OptionalDouble)
      fields.put("value", ((OptionalDouble) value).isPresent() ? ((OptionalDouble) value).getAsDouble() : null);
    else if (value instanceof Date)
      fields.put("text", java.time.Instant.ofEpochMilli(((Date) value).getTime()).toString());
    else if (value instanceof Calendar) fields.put("text", ((Calendar) value).toInstant().toString());
    else if (value instanceof Map.Entry) {
      fields.put("key", ((Map.Entry<?, ?>) value).getKey());
      fields.put("value", ((Map.Entry<?, ?>) value).getValue());
    } else if (value instanceof Iterator && !(value instanceof Scanner)
               || value instanceof java.util.stream.BaseStream) {
      List<Object> items = new ArrayList<>();
      Iterator<?> rest = value instanceof Iterator ? (Iterator<?>) value : ((java.util.stream.BaseStream<?, ?>) value).iterator();
      while (items.size() <= left && rest.hasNext()) items.add(rest.next());
      fields.put("items", items);
    } else {
      // Public fields, as of a Point. Else toString shows a date or a path, say, unless it holds an address.
      for (Field field : value.getClass().getFields()) {
        try {
          if (!Modifier.isStatic(field.getModifiers())) fields.put(field.getName(), field.get(value));
        } catch (IllegalAccessException closed) {
          return null;
        }
      }
      String text = value.toString();
      if (fields.isEmpty()
          && (text.contains("@" + Integer.toHexString(value.hashCode())) || value instanceof Scanner
              || value instanceof java.nio.Buffer))
        return null;
      if (fields.isEmpty()) fields.put("text", text);
    }
    return fields;
  }

  private static void addFields(Object value, Class<?> kind, Map<String, Object> fields) {
    if (Submission.owns(kind.getSuperclass())) addFields(value, kind.getSuperclass(), fields);
    for (Field field : kind.getDeclaredFields()) {
      if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic()) continue;
      try {
        field.setAccessible(true);
        fields.put(field.getName(), field.get(value));
      } catch (IllegalAccessException impossible) {
        throw new IllegalStateException(impossible);
      }
    }
  }

  private void items(Iterator<?> items) {
    json.append('[');
    for (boolean isFirst = true; items.hasNext(); isFirst = false) {
      spend(1);
      if (!isFirst) json.append(',');
      value(items.next());
    }
    json.append(']');
  }

  private void pairs(Map<?, ?> pairs) {
    json.append('[');
    String start = "[";
    for (Map.Entry<?, ?> pair : pairs.entrySet()) {
      spend(1);
      json.append(start);
      value(pair.getKey());
      json.append(',');
      value(pair.getValue());
      json.append(']');
      start = ",[";
    }
    json.append(']');
  }

  private void spend(int values) {
    if (values > left) throw new TooLarge("a value of over 3,000,000 items");
    left -= values;
  }
}
