<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.reins</groupId>
    <artifactId>reins-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>reins-store</artifactId>
  <name>Reins store</name>
  <description>What Reins keeps on disk: settings, secrets, journals and the history. It promises no Java API.</description>

  <dependencies>
    <dependency><groupId>dev.reins</groupId><artifactId>reins-client</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>dev.reins</groupId><artifactId>reins-agents</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>dev.reins</groupId><artifactId>reins-sandbox</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>dev.reins</groupId><artifactId>reins-changes</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>dev.reins</groupId><artifactId>reins-automation</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>tools.jackson.core</groupId><artifactId>jackson-core</artifactId></dependency>
    <dependency><groupId>org.xerial</groupId><artifactId>sqlite-jdbc</artifactId><version>3.54.1.0</version></dependency>
    <dependency><groupId>io.github.cdimascio</groupId><artifactId>dotenv-java</artifactId><version>3.2.0</version></dependency>
    <dependency><groupId>dev.reins</groupId><artifactId>reins-testkit</artifactId><version>${project.version}</version><scope>test</scope></dependency>
    <dependency><groupId>com.networknt</groupId><artifactId>json-schema-validator</artifactId><scope>test</scope></dependency>
  </dependencies>
</project>
