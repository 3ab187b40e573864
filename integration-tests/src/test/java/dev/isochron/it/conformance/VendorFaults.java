package dev.isochron.it.conformance;

import dev.isochron.it.engine.Engine;
import dev.isochron.it.engine.Route;
import dev.isochron.it.matrix.Matrix;
import dev.isochron.it.servers.Product;

/**
 * Tests of what one server does in silence. They run once, as different accounts of its stand-in.
 */
abstract class VendorFaults extends Conformance {
  private final Product product;
  private final String accountProperty;

  VendorFaults(Product product, String accountProperty) {
    this.product = product;
    this.accountProperty = accountProperty;
  }

  @Override
  final Product product() {
    return product;
  }

  @Override
  final Route route() {
    return Route.BULK;
  }

  @Override
  final Matrix.Section section() {
    return Matrix.Section.OWN;
  }

  Engine as(String account) {
    return new Engine(
        server.connectionSpec().property(accountProperty, account).through(server.driverClass()));
  }
}
