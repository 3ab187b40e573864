<configuration>
  <conversionRule conversionWord="rootCause" converterClass="dev.isochron.sandbox.RootCauseConverter"/>
  <!-- The parent process sends standard output to a file. -->
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <filter class="dev.isochron.sandbox.ServiceNoiseFilter"/>
    <encoder>
      <!-- Spark also puts whole stack traces into its messages. -->
      <pattern>%d{"yyyy-MM-dd'T'HH:mm:ss.SSS'Z'", UTC} %-5level [%thread] %logger{30} - %replace(%msg){'\n\t(at |\.\.\. ).*', ''}%n%rootCause</pattern>
    </encoder>
  </appender>
  <logger name="io.cdap" level="INFO"/>
  <!-- These warn of nothing that a user can act on. -->
  <logger name="io.cdap.cdap.logging.clean" level="ERROR"/>
  <logger name="io.cdap.cdap.data2.dataset2.lib.table.BufferingTable" level="ERROR"/>
  <logger name="io.cdap.cdap.spi.data.nosql" level="ERROR"/>
  <logger name="dev.isochron" level="INFO"/>
  <root level="WARN">
    <appender-ref ref="console"/>
  </root>
</configuration>
