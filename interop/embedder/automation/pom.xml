<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>app</groupId>
    <artifactId>embedder</artifactId>
    <version>1</version>
  </parent>
  <artifactId>on-automation</artifactId>

  <dependencies>
    <dependency><groupId>dev.reins</groupId><artifactId>reins-automation</artifactId><version>${reins.version}</version></dependency>
  </dependencies>
</project>
