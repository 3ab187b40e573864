package dev.isochron.schema.protobuf;

import com.google.protobuf.AnyProto;
import com.google.protobuf.DescriptorProtos;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DurationProto;
import com.google.protobuf.EmptyProto;
import com.google.protobuf.FieldMaskProto;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.StructProto;
import com.google.protobuf.TimestampProto;
import com.google.protobuf.WrappersProto;
import dev.isochron.fault.MessageText;
import dev.isochron.schema.definition.UnusableSchemaException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The messages in a file that protoc wrote with --descriptor_set_out. */
final class DescriptorSet {
  private static final String HOW =
      "Make it with: protoc --include_imports --descriptor_set_out=FILE your.proto";

  /** These need not be in the set. */
  private static final List<FileDescriptor> WELL_KNOWN =
      Arrays.asList(
          AnyProto.getDescriptor(),
          DescriptorProtos.getDescriptor(),
          DurationProto.getDescriptor(),
          EmptyProto.getDescriptor(),
          FieldMaskProto.getDescriptor(),
          StructProto.getDescriptor(),
          TimestampProto.getDescriptor(),
          WrappersProto.getDescriptor());

  private final Map<String, FileDescriptorProto> files = new LinkedHashMap<>();
  private final Map<String, FileDescriptor> built = new HashMap<>();
  private final Set<String> begun = new HashSet<>();
  private final Map<String, Descriptor> messages = new LinkedHashMap<>();

  final byte[] content;

  DescriptorSet(byte[] content) {
    this.content = content;
    filesIn(content).forEach(file -> files.putIfAbsent(file.getName(), file));
    if (files.isEmpty()) {
      throw new UnusableSchemaException("The file is not a descriptor set.", HOW);
    }
    WELL_KNOWN.forEach(file -> built.put(file.getName(), file));
    for (String name : files.keySet()) {
      add(build(name).getMessageTypes());
    }
  }

  private static List<FileDescriptorProto> filesIn(byte[] content) {
    try {
      return FileDescriptorSet.parseFrom(content).getFileList();
    } catch (InvalidProtocolBufferException e) {
      return Collections.emptyList();
    }
  }

  private void add(List<Descriptor> types) {
    for (Descriptor type : types) {
      if (!type.getOptions().getMapEntry()) {
        messages.put(type.getFullName(), type);
        add(type.getNestedTypes());
      }
    }
  }

  private FileDescriptor build(String name) {
    FileDescriptor done = built.get(name);
    if (done != null) {
      return done;
    }
    FileDescriptorProto file = files.get(name);
    if (file == null || !begun.add(name)) {
      throw new UnusableSchemaException(
          "The import "
              + MessageText.value(name)
              + (file == null ? " is not in the descriptor set." : " imports itself."),
          HOW);
    }
    FileDescriptor[] imports =
        file.getDependencyList().stream().map(this::build).toArray(FileDescriptor[]::new);
    FileDescriptorProto.Builder checked = file.toBuilder();
    // In proto2, bytes that are not UTF-8 would become replacement characters.
    checked.getOptionsBuilder().setJavaStringCheckUtf8(true);
    try {
      FileDescriptor result = FileDescriptor.buildFrom(checked.build(), imports);
      built.put(name, result);
      return result;
    } catch (DescriptorValidationException | RuntimeException e) {
      throw new UnusableSchemaException(
          "Protobuf refuses "
              + MessageText.value(name)
              + ": "
              + MessageText.message(String.valueOf(e.getMessage())),
          HOW);
    }
  }

  /** By its full name, or by the end of it if only one ends so. */
  Descriptor message(String name) {
    Descriptor exact = messages.get(name.replaceFirst("^\\.", ""));
    if (exact != null) {
      return exact;
    }
    List<Descriptor> similar =
        messages.values().stream()
            .filter(type -> type.getFullName().endsWith("." + name))
            .collect(Collectors.toList());
    if (similar.size() == 1) {
      return similar.get(0);
    }
    String choices =
        (similar.isEmpty() ? messages.values() : similar)
            .stream()
                .map(Descriptor::getFullName)
                .filter(each -> !each.startsWith("google.protobuf."))
                .collect(Collectors.joining(", "));
    throw new UnusableSchemaException(
        "The descriptor set has "
            + (similar.isEmpty() ? "no message " : "several messages ")
            + MessageText.value(name)
            + ".",
        choices.isEmpty() ? HOW : "Use one of " + MessageText.message(choices));
  }
}
