package verdict_calls;

import java.util.*;

/** A call that cannot be made. Its message is the reply. */
final class Unfit extends Exception {
  private Unfit(String reply) {
    super(reply);
  }

  static Unfit missing(String name, Collection<?> defined) {
    return new Unfit("{\"missing\":" + Json.quote(name) + ",\"defined\":" + Json.texts(defined) + "}");
  }

  static Unfit borrowed(String name) {
    return new Unfit("{\"missing\":" + Json.quote(name) + ",\"defined\":[],\"borrowed\":true}");
  }

  static Unfit signature(String signature, String whyNotNodes) {
    String why = whyNotNodes == null ? "" : ",\"uncallable\":true,\"nodes\":" + Json.quote(whyNotNodes);
    return new Unfit("{\"signature\":" + Json.quote(signature) + why + "}");
  }
}
