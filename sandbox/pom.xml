<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
  xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.isochron</groupId>
    <artifactId>isochron</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>isochron-sandbox</artifactId>
  <description>The embedded CDAP. It runs as a child process and is on no other class path.</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
  </properties>

  <!-- The versions that Spark 3.3 and Java 17 need. -->
  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>com.fasterxml.jackson</groupId>
        <artifactId>jackson-bom</artifactId>
        <version>2.13.4</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.ow2.asm</groupId>
        <artifactId>asm-bom</artifactId>
        <version>9.7.1</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.apache.commons</groupId>
        <artifactId>commons-lang3</artifactId>
        <version>3.12.0</version>
      </dependency>
      <!-- Undoes the exclusions of the parent, which only compiles against Hadoop. -->
      <dependency>
        <groupId>org.apache.hadoop</groupId>
        <artifactId>hadoop-common</artifactId>
        <version>${hadoop.version}</version>
      </dependency>
      <dependency>
        <groupId>org.apache.hadoop</groupId>
        <artifactId>hadoop-mapreduce-client-core</artifactId>
        <version>${hadoop.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>io.cdap.cdap</groupId>
      <artifactId>cdap-standalone</artifactId>
      <version>${cdap.version}</version>
      <exclusions>
        <!-- Start-up would verify these signed JARs for minutes. -->
        <exclusion>
          <groupId>org.bouncycastle</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <!-- Its shaded ASM cannot read Java 17 classes. -->
        <exclusion>
          <groupId>io.cdap.cdap</groupId>
          <artifactId>cdap-cli</artifactId>
        </exclusion>
        <!-- 300 MB that only S3 paths need. -->
        <exclusion>
          <groupId>com.amazonaws</groupId>
          <artifactId>aws-java-sdk-bundle</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.apache.hadoop</groupId>
          <artifactId>hadoop-aws</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- For the JavaScript transform. Java 17 has no script engine. -->
    <dependency>
      <groupId>org.openjdk.nashorn</groupId>
      <artifactId>nashorn-core</artifactId>
      <version>15.6</version>
    </dependency>
    <!-- CDAP needs these annotations at run time. -->
    <dependency>
      <groupId>com.google.code.findbugs</groupId>
      <artifactId>jsr305</artifactId>
      <version>3.0.2</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>class-path</id>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/classpath.txt</outputFile>
            </configuration>
          </execution>
          <execution>
            <id>system-artifacts</id>
            <phase>package</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/artifacts</outputDirectory>
              <artifactItems>
                <artifactItem>
                  <groupId>io.cdap.cdap</groupId>
                  <artifactId>cdap-data-pipeline3_2.12</artifactId>
                  <version>${cdap.version}</version>
                  <destFileName>cdap-data-pipeline-${cdap.version}.jar</destFileName>
                </artifactItem>
                <artifactItem>
                  <groupId>io.cdap.plugin</groupId>
                  <artifactId>core-plugins</artifactId>
                  <version>2.13.0</version>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <executions>
          <execution>
            <id>system-artifact-parents</id>
            <phase>package</phase>
            <goals>
              <goal>copy-resources</goal>
            </goals>
            <configuration>
              <outputDirectory>${project.build.directory}/artifacts</outputDirectory>
              <resources>
                <resource>
                  <directory>src/main/artifacts</directory>
                </resource>
              </resources>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- The package has its own copy of the libraries, and lists them relative to its folder. -->
      <id>dist</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <id>dist-libraries</id>
                <phase>package</phase>
                <goals>
                  <goal>copy-dependencies</goal>
                  <goal>build-classpath</goal>
                </goals>
                <configuration>
                  <includeScope>runtime</includeScope>
                  <prependGroupId>true</prependGroupId>
                  <outputDirectory>${project.build.directory}/dist/lib</outputDirectory>
                  <prefix>lib</prefix>
                  <outputFile>${project.build.directory}/dist/classpath.txt</outputFile>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
