package dev.isochron.it.engine;

import dev.isochron.database.write.plan.BulkLoad;
import dev.isochron.it.servers.Product;
import java.util.List;

/** The two ways by which rows travel into a table. */
public enum Route {
  BULK(BulkLoad.AUTO),
  BATCHES(BulkLoad.FALSE);

  final BulkLoad setting;

  Route(BulkLoad setting) {
    this.setting = setting;
  }

  public static List<Route> of(Product product) {
    return product.hasOwnStages() ? List.of(values()) : List.of(BATCHES);
  }
}
