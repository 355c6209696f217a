// Hears each answer of a submission's equals() that never looks inside its argument: see unit-cheats.ts.
package verdict_unit;

public final class VerdictEquals {
  /** Whether one has said yes to a value that may differ. The harness reads and clears it. */
  public static volatile boolean wasBlind;

  public static boolean heard(java.lang.Object own, java.lang.Object other, boolean isEqual) {
    if (isEqual && own != other && (other == null || other.getClass() != own.getClass() || hasFields(own.getClass()))) {
      wasBlind = true;
    }
    return isEqual;
  }

  /** All the values of a class with no fields are rightly equal. */
  private static boolean hasFields(Class<?> type) {
    for (java.lang.reflect.Field field : type.getDeclaredFields()) {
      if (!field.isSynthetic() && !java.lang.reflect.Modifier.isStatic(field.getModifiers())) return true;
    }
    return type.getSuperclass() != null && hasFields(type.getSuperclass());
  }
}
