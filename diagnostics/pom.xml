<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.reins</groupId>
    <artifactId>reins-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>reins-diagnostics</artifactId>
  <name>Reins diagnostics</name>
  <description>Tools that examine an agent, a connection or the machine. It promises no Java API.</description>

  <dependencies>
    <dependency><groupId>dev.reins</groupId><artifactId>reins-sessions</artifactId><version>${project.version}</version></dependency>
    <!-- The MCP SDK's server, which the tests run, needs it. -->
    <dependency><groupId>com.networknt</groupId><artifactId>json-schema-validator</artifactId><scope>test</scope></dependency>
  </dependencies>
</project>
