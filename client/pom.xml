<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.reins</groupId>
    <artifactId>reins-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>reins-client</artifactId>
  <name>Reins client</name>
  <description>A client library for the Agent Client Protocol, v1 and v2.</description>

  <properties>
    <maven.compiler.release>21</maven.compiler.release>
    <doclint>-Xdoclint:all,-missing</doclint>
  </properties>

  <dependencies>
    <dependency><groupId>tools.jackson.core</groupId><artifactId>jackson-core</artifactId></dependency>
  </dependencies>
</project>
