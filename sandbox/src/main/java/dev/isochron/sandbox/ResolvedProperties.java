package dev.isochron.sandbox;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * The entry of a workflow token in which a pipeline, as it ends, records its stages' properties
 * with every macro resolved, passwords too. Here it is always an empty map.
 */
final class ResolvedProperties {
  static final String WRITER = "io.cdap.cdap.datapipeline.SmartWorkflow";

  private static final String KEY = "resolved.plugin.properties.map";

  /**
   * Up to the map's opening brace. Group 1 is a quote, escaped as deeply as the token is nested.
   */
  private static final Pattern START =
      Pattern.compile(Pattern.quote(KEY) + "(\\\\*\"):\\[\\{.{0,500}?\\1value\\1:\\1\\{");

  private ResolvedProperties() {}

  /** Changes a method of the {@link #WRITER}. */
  static MethodVisitor leaveOut(MethodVisitor method) {
    return new MethodVisitor(Opcodes.ASM9, method) {
      private boolean hasKey;

      @Override
      public void visitLdcInsn(Object constant) {
        hasKey |= KEY.equals(constant);
        super.visitLdcInsn(constant);
      }

      @Override
      public void visitMethodInsn(
          int opcode, String owner, String name, String type, boolean isInterface) {
        if (hasKey && name.equals("put")) {
          hasKey = false;
          super.visitInsn(Opcodes.POP);
          super.visitLdcInsn("{}");
        }
        super.visitMethodInsn(opcode, owner, name, type, isInterface);
      }
    };
  }

  /** Fills each such map in a stored record with spaces, so that lengths around it stay right. */
  static byte[] blank(byte[] stored) {
    byte[] blanked = stored.clone();
    String text = new String(stored, StandardCharsets.ISO_8859_1);
    Matcher start = START.matcher(text);
    while (start.find()) {
      // The quotes inside the map have more backslashes than the one that ends it.
      int end = text.indexOf("}" + start.group(1), start.end());
      Arrays.fill(blanked, start.end(), end < 0 ? blanked.length : end, (byte) ' ');
    }
    return blanked;
  }
}
