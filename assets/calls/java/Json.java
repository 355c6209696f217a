package verdict_calls;

import java.io.*;
import java.util.*;

/** JSON as the judge writes it: with no spaces, and only integers. The JDK has no reader of its own. */
final class Json {
  private final String text;
  private int at;

  private Json(String text) {
    this.text = text;
  }

  static Object read(InputStream input, int length) throws IOException {
    byte[] bytes = new byte[length];
    new DataInputStream(input).readFully(bytes);
    return new Json(new String(bytes, "UTF-8")).value();
  }

  static String texts(Collection<?> items) {
    List<String> quoted = new ArrayList<>();
    for (Object item : items) quoted.add(quote((String) item));
    return "[" + String.join(",", quoted) + "]";
  }

  static String quote(String text) {
    return quote(text, new StringBuilder()).toString();
  }

  static StringBuilder quote(String text, StringBuilder json) {
    json.append('"');
    for (int at = 0; at < text.length(); at++) {
      char letter = text.charAt(at);
      if (letter >= ' ' && letter != '"' && letter != '\\' && !Character.isSurrogate(letter)) json.append(letter);
      else json.append("\\u").append(Integer.toHexString(0x10000 + letter), 1, 5);
    }
    return json.append('"');
  }

  private Object value() {
    if (take("\"")) return string();
    if (take("[")) {
      List<Object> items = new ArrayList<>();
      for (; !take("]"); take(",")) items.add(value());
      return items;
    }
    if (take("{")) {
      Map<Object, Object> fields = new HashMap<>();
      for (; !take("}"); take(",")) {
        Object name = value();
        take(":");
        fields.put(name, value());
      }
      return fields;
    }
    int start = at;
    while (",]}".indexOf(text.charAt(at)) < 0) at++;
    String word = text.substring(start, at);
    return word.equals("null") ? null : word.endsWith("e") ? (Object) word.equals("true") : (Object) Long.valueOf(word);
  }

  private String string() {
    StringBuilder string = new StringBuilder();
    for (char letter; (letter = text.charAt(at++)) != '"';) {
      if (letter != '\\') string.append(letter);
      else if (take("u")) string.append((char) Integer.parseInt(text.substring(at, at += 4), 16));
      else string.append("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(text.charAt(at++))));
    }
    return string.toString();
  }

  private boolean take(String sign) {
    if (text.charAt(at) != sign.charAt(0)) return false;
    at++;
    return true;
  }
}
