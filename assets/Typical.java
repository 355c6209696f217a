import java.io.*;
import java.util.*;

/** Uses what submissions and the call harness commonly do, so that those classes are loaded. */
public class Typical {
  static Map<String, ? extends List<int[]>> called(List<Integer> values) {
    return new IdentityHashMap<>();
  }

  public static void main(String[] args) throws Exception {
    java.lang.reflect.Method method = Typical.class.getDeclaredMethod("called", List.class);
    method.invoke(null, new LinkedList<>(Arrays.asList(method.getGenericParameterTypes().length)));
    method.getGenericReturnType().getTypeName();
    new BufferedReader(new InputStreamReader(System.in)).readLine();
    Scanner in = new Scanner("2 1 0.5 word and the rest");
    List<Long> values = new ArrayList<>(Arrays.asList((long) in.nextInt(), in.nextLong()));
    values.sort((a, b) -> Long.compare(a, b));
    PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
    out.printf("%d %.2f %s%n", values.get(0), in.nextDouble(), in.next());
    out.println(new StringTokenizer(in.nextLine()).nextToken() + new TreeMap<>().size());
    out.flush();
  }
}
