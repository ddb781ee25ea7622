<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.reins</groupId>
    <artifactId>reins-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>reins-testkit</artifactId>
  <name>Reins test kit</name>
  <description>A scriptable agent for testing clients of the Agent Client Protocol, and a demo agent.</description>

  <properties>
    <maven.compiler.release>21</maven.compiler.release>
    <doclint>-Xdoclint:all,-missing</doclint>
    <!-- Several tests here count the threads, files or children of their JVM. -->
    <tests.forks>2</tests.forks>
    <tests.threads>1</tests.threads>
  </properties>

  <dependencies>
    <dependency><groupId>dev.reins</groupId><artifactId>reins-client</artifactId><version>${project.version}</version></dependency>
  </dependencies>
</project>
