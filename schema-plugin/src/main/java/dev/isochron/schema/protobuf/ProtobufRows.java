package dev.isochron.schema.protobuf;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.WireFormat;
import dev.isochron.fault.MessageText;
import dev.isochron.schema.definition.MessageType;
import dev.isochron.schema.file.FileLimits;
import dev.isochron.schema.file.FileLocation;
import dev.isochron.schema.file.FileRows;
import dev.isochron.schema.file.UnfitRowHandler;
import dev.isochron.support.source.SourceRecord;
import java.io.IOException;
import java.io.InputStream;
import javax.annotation.Nullable;
import org.apache.commons.io.IOUtils;

/** Reads messages that each follow their length, as writeDelimitedTo leaves them. */
public final class ProtobufRows implements FileRows {
  private static final String REMEDY =
      "Check that the definition names the file's message as it is now, and that each message follows its length.";

  private final InputStream content;
  private final FileLocation file;
  private final Descriptor type;
  private final MessageBinding binding;
  private final UnfitRowHandler unfitRows;
  private long number;

  public ProtobufRows(
      InputStream content, FileLocation file, MessageType message, UnfitRowHandler unfitRows) {
    this.content = content;
    this.file = file;
    this.type = new DescriptorSet(message.descriptorSet()).message(message.name());
    this.binding = Bindings.of(type, message.keepsNanos());
    this.unfitRows = unfitRows;
  }

  @Override
  @Nullable
  public SourceRecord next() throws IOException {
    int first = content.read();
    if (first < 0) {
      return null;
    }
    number++;
    try {
      byte[] message = bytesOf(CodedInputStream.readRawVarint32(first, content));
      if (message.length > FileLimits.VALUES
          && valuesIn(CodedInputStream.newInstance(message), type) > FileLimits.VALUES) {
        throw FileLimits.tooManyValues(file.record(number));
      }
      return unfitRows.endRecord(
          binding.toRecord(
              DynamicMessage.newBuilder(type).mergeFrom(message).buildPartial(),
              unfitRows.conversions()),
          file,
          number);
    } catch (InvalidProtocolBufferException e) {
      throw file.record(number)
          .failure(
              "it is not a "
                  + type.getFullName()
                  + ": "
                  + MessageText.message(String.valueOf(e.getMessage())),
              REMEDY);
    } catch (UnfitFieldException e) {
      throw file.record(number)
          .failure("it does not fit the definition. " + e.getMessage(), REMEDY);
    }
  }

  private byte[] bytesOf(int length) throws IOException {
    if (length < 0 || length > FileLimits.RECORD_SIZE) {
      throw FileLimits.tooLarge(file.record(number));
    }
    byte[] message = new byte[length];
    if (IOUtils.read(content, message) < length) {
      throw file.record(number).endsEarly();
    }
    return message;
  }

  /** Counts them without building them. No type holds itself, so this has an end. */
  private static long valuesIn(CodedInputStream message, Descriptor type) throws IOException {
    long count = 0;
    for (int tag = message.readTag(); tag != 0; tag = message.readTag()) {
      FieldDescriptor field = type.findFieldByNumber(WireFormat.getTagFieldNumber(tag));
      int wireType = WireFormat.getTagWireType(tag);
      count++;
      if (field != null
          && wireType == WireFormat.WIRETYPE_LENGTH_DELIMITED
          && (field.isPackable() || field.getType() == FieldDescriptor.Type.MESSAGE)) {
        int outer = message.pushLimit(message.readRawVarint32());
        count +=
            field.isPackable()
                ? itemsIn(message, field)
                : valuesIn(message, field.getMessageType());
        message.popLimit(outer);
      } else if (wireType != WireFormat.WIRETYPE_START_GROUP
          && wireType != WireFormat.WIRETYPE_END_GROUP) {
        // A group's fields are counted as its parent's.
        message.skipField(tag);
      }
    }
    return count;
  }

  private static long itemsIn(CodedInputStream packed, FieldDescriptor field) throws IOException {
    int tag = field.getNumber() << 3 | field.getLiteType().getWireType();
    long count = 0;
    while (!packed.isAtEnd()) {
      packed.skipField(tag);
      count++;
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    content.close();
  }
}
