<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.reins</groupId>
    <artifactId>reins-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>reins-automation</artifactId>
  <name>Reins automation</name>
  <description>Agents inside a program or a pipeline: extensions, their MCP bridge and the driver.</description>

  <properties>
    <maven.compiler.release>21</maven.compiler.release>
    <doclint>-Xdoclint:all,-missing</doclint>
  </properties>

  <dependencies>
    <dependency><groupId>dev.reins</groupId><artifactId>reins-client</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>dev.reins</groupId><artifactId>reins-agents</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>dev.reins</groupId><artifactId>reins-changes</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>tools.jackson.core</groupId><artifactId>jackson-core</artifactId></dependency>
    <dependency><groupId>org.snakeyaml</groupId><artifactId>snakeyaml-engine</artifactId><version>3.0.1</version><optional>true</optional></dependency>
    <dependency><groupId>dev.reins</groupId><artifactId>reins-testkit</artifactId><version>${project.version}</version><scope>test</scope></dependency>
  </dependencies>
</project>
