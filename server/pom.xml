<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.reins</groupId>
    <artifactId>reins-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>reins-server</artifactId>
  <name>Reins server</name>
  <description>The hub. It promises no Java API.</description>

  <properties>
    <jetty.version>12.1.15</jetty.version>
  </properties>

  <dependencies>
    <dependency><groupId>dev.reins</groupId><artifactId>reins-diagnostics</artifactId><version>${project.version}</version></dependency>
    <!-- The core API, because only it can send one encoded frame to many peers and gather frames into one write. -->
    <dependency><groupId>org.eclipse.jetty.websocket</groupId><artifactId>jetty-websocket-core-server</artifactId><version>${jetty.version}</version></dependency>
    <dependency><groupId>org.eclipse.jetty.http2</groupId><artifactId>jetty-http2-server</artifactId><version>${jetty.version}</version></dependency>
    <dependency><groupId>org.eclipse.jetty</groupId><artifactId>jetty-alpn-java-server</artifactId><version>${jetty.version}</version></dependency>
    <!-- Jetty's own log would show addresses, and with them the token. -->
    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-nop</artifactId><version>2.0.17</version></dependency>
    <!-- What the page imports; see WebJar. The files that are served hold all that they need. -->
    <dependency><groupId>org.webjars.npm</groupId><artifactId>preact</artifactId><version>10.28.0</version><scope>runtime</scope></dependency>
    <dependency><groupId>org.mvnpm</groupId><artifactId>htm</artifactId><version>3.1.1</version><scope>runtime</scope></dependency>
    <dependency><groupId>org.webjars</groupId><artifactId>highlightjs</artifactId><version>11.11.1</version><scope>runtime</scope></dependency>
    <dependency><groupId>org.webjars.npm</groupId><artifactId>mermaid</artifactId><version>11.14.0</version><scope>runtime</scope><exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions></dependency>
  </dependencies>
</project>
