<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.reins</groupId>
    <artifactId>reins-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>reins-terminal</artifactId>
  <name>Reins terminal</name>
  <description>The chat in a terminal. It promises no Java API.</description>

  <dependencies>
    <dependency><groupId>dev.reins</groupId><artifactId>reins-diagnostics</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>org.jline</groupId><artifactId>jline-terminal</artifactId><version>4.6.0</version></dependency>
    <dependency><groupId>org.jline</groupId><artifactId>jline-terminal-jni</artifactId><version>4.6.0</version></dependency>
    <dependency><groupId>com.fifesoft</groupId><artifactId>rsyntaxtextarea</artifactId><version>4.0.1</version></dependency>
    <dependency><groupId>io.nayuki</groupId><artifactId>qrcodegen</artifactId><version>1.8.0</version></dependency>
  </dependencies>
</project>
