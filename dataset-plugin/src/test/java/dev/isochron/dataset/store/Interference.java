package dev.isochron.dataset.store;

import dev.isochron.dataset.folder.Folder;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;

/** Makes something happen at one call of a folder, among those that a load makes. */
final class Interference {
  /** What happens. */
  interface Event {
    void happen() throws IOException;
  }

  private final int at;
  private int calls;

  Interference(int at) {
    this.at = at;
  }

  boolean hasHappened() {
    return calls > at;
  }

  /** The events come before and after the call. A fatal one fails all later calls too. */
  Folder around(Folder real, Event before, Event after, boolean isFatal) {
    return (Folder)
        Proxy.newProxyInstance(
            Folder.class.getClassLoader(),
            new Class<?>[] {Folder.class},
            (proxy, method, arguments) -> {
              if (isFatal && hasHappened()) {
                throw new IOException("The process is dead");
              }
              boolean isNow = calls++ == at;
              if (isNow) {
                before.happen();
              }
              Object result;
              try {
                result = method.invoke(real, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
              if (isNow) {
                after.happen();
              }
              return result;
            });
  }
}
