package dev.isochron.it.pipelines;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isochron.cli.cdap.CdapClient;
import dev.isochron.it.probe.DatasetProbe;
import dev.isochron.it.probe.Visit;
import dev.isochron.records.RecordMapper;
import io.cdap.cdap.api.data.schema.UnsupportedTypeException;
import io.cdap.cdap.api.dataset.lib.ObjectMappedTableProperties;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Why CDAP's ObjectMappedTable cannot hold a class with a date, with or without our mapper. */
@InCdap
class ObjectMappedTableIT {
  private final TestDataset visits = new TestDataset();

  private CdapClient.Reply create(ObjectMappedTableProperties.Builder properties) {
    ObjectNode request = CdapClient.JSON.createObjectNode().put("typeName", "objectMappedTable");
    request.set("properties", CdapClient.JSON.valueToTree(properties.build().getProperties()));
    return SharedCdap.get().client().put(visits.path(), request);
  }

  @Test
  void withItsOwnSchemaItCannotBeCreated() throws UnsupportedTypeException {
    CdapClient.Reply reply = create(ObjectMappedTableProperties.builder().setType(Visit.class));

    assertThat(reply.isOk()).isFalse();
    assertThat(reply.body()).contains("Schema is of an unsupported type");
  }

  @Test
  void withTheMappersSchemaItCannotWrite() throws IOException, UnsupportedTypeException {
    ObjectMappedTableProperties.Builder properties =
        ObjectMappedTableProperties.builder().setType(Visit.class);
    properties.add(
        ObjectMappedTableProperties.OBJECT_SCHEMA,
        RecordMapper.of(Visit.class).schema().toString());
    create(properties).orFail("create the table");

    assertThat(visits.probe(DatasetProbe.WRITE))
        .singleElement()
        .asString()
        .contains("java.time.LocalDate cannot be cast to");
  }
}
