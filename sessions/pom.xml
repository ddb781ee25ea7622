<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.reins</groupId>
    <artifactId>reins-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>reins-sessions</artifactId>
  <name>Reins sessions</name>
  <description>Live sessions: their controller and host, approval, undo, worktrees and batches. It promises no Java API.</description>

  <dependencies>
    <dependency><groupId>dev.reins</groupId><artifactId>reins-testkit</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>dev.reins</groupId><artifactId>reins-present</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.modelcontextprotocol.sdk</groupId><artifactId>mcp-core</artifactId><version>2.2.0</version></dependency>
    <dependency>
      <groupId>io.modelcontextprotocol.sdk</groupId><artifactId>mcp-json-jackson3</artifactId><version>2.2.0</version>
      <exclusions><exclusion><groupId>com.networknt</groupId><artifactId>json-schema-validator</artifactId></exclusion></exclusions>
    </dependency>
    <!-- The MCP SDK logs through SLF4J, which warns on stderr when it has no provider. -->
    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-nop</artifactId><version>2.0.17</version></dependency>
    <!-- The MCP SDK's server, which the tests run, needs it. -->
    <dependency><groupId>com.networknt</groupId><artifactId>json-schema-validator</artifactId><scope>test</scope></dependency>
  </dependencies>
</project>
