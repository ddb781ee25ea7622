<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.reins</groupId>
    <artifactId>reins-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>reins-agents</artifactId>
  <name>Reins agents</name>
  <description>From a name to a running agent: presets, the registry, installation, sign-in and terminal-only agents.</description>

  <properties>
    <maven.compiler.release>21</maven.compiler.release>
    <doclint>-Xdoclint:all,-missing</doclint>
  </properties>

  <dependencies>
    <dependency><groupId>dev.reins</groupId><artifactId>reins-client</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>org.apache.commons</groupId><artifactId>commons-compress</artifactId><version>1.28.0</version></dependency>
    <dependency><groupId>org.jetbrains.pty4j</groupId><artifactId>pty4j</artifactId><version>0.13.12</version><optional>true</optional></dependency>
    <dependency><groupId>dev.reins</groupId><artifactId>reins-testkit</artifactId><version>${project.version}</version><scope>test</scope></dependency>
  </dependencies>
</project>
