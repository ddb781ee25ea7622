<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.reins</groupId>
    <artifactId>reins-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>reins-sandbox</artifactId>
  <name>Reins sandbox</name>
  <description>Confines an agent and its commands: files, variables and the network.</description>

  <properties>
    <maven.compiler.release>21</maven.compiler.release>
    <doclint>-Xdoclint:all,-missing</doclint>
  </properties>

  <dependencies>
    <dependency><groupId>dev.reins</groupId><artifactId>reins-agents</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>dev.reins</groupId><artifactId>reins-testkit</artifactId><version>${project.version}</version><scope>test</scope></dependency>
  </dependencies>
</project>
