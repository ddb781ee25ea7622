<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>app</groupId>
    <artifactId>embedder</artifactId>
    <version>1</version>
  </parent>
  <artifactId>on-client</artifactId>

  <properties>
    <failIfNoTests>true</failIfNoTests>
  </properties>

  <dependencies>
    <dependency><groupId>dev.reins</groupId><artifactId>reins-client</artifactId><version>${reins.version}</version></dependency>
    <dependency><groupId>dev.reins</groupId><artifactId>reins-testkit</artifactId><version>${reins.version}</version><scope>test</scope></dependency>
    <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>6.1.3</version><scope>test</scope></dependency>
    <dependency><groupId>org.assertj</groupId><artifactId>assertj-core</artifactId><version>3.27.7</version><scope>test</scope></dependency>
    <dependency><groupId>org.awaitility</groupId><artifactId>awaitility</artifactId><version>4.3.0</version><scope>test</scope></dependency>
  </dependencies>
</project>
