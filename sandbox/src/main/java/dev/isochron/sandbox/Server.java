package dev.isochron.sandbox;

import com.google.inject.Injector;
import io.cdap.cdap.StandaloneMain;
import io.cdap.cdap.common.conf.CConfiguration;
import io.cdap.cdap.security.auth.AccessToken;
import io.cdap.cdap.security.auth.AccessTokenCodec;
import io.cdap.cdap.security.auth.TokenManager;
import io.cdap.cdap.security.auth.UserIdentity;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** The part of the start that must run in CDAP's own class loader, which rewrites its classes. */
public final class Server {
  private Server() {}

  /** Returns once CDAP is up, with an access token that lasts as long as this process. */
  public static String start(Path folder, Path artifacts, int port) throws Exception {
    SiteConfiguration site = new SiteConfiguration(folder, artifacts, port);
    if (site.isOfAnEarlierRelease()) {
      OldRecords.scrub(folder);
    }
    site.write();
    // Its public entry point does not hand out the injector, which has the key that signs tokens.
    Method create =
        StandaloneMain.class.getDeclaredMethod("create", CConfiguration.class, Configuration.class);
    create.setAccessible(true);
    StandaloneMain cdap =
        (StandaloneMain) create.invoke(null, CConfiguration.create(), new Configuration());
    cdap.startUp();
    return token(cdap.getInjector());
  }

  private static String token(Injector cdap) throws IOException {
    UserIdentity owner =
        new UserIdentity(
            System.getProperty("user.name"),
            UserIdentity.IdentifierType.EXTERNAL,
            List.of(),
            System.currentTimeMillis(),
            Long.MAX_VALUE);
    AccessToken token = cdap.getInstance(TokenManager.class).signIdentifier(owner);
    return Base64.getEncoder()
        .encodeToString(cdap.getInstance(AccessTokenCodec.class).encode(token));
  }
}
