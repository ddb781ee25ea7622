<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.reins</groupId>
    <artifactId>reins-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>reins-cli</artifactId>
  <name>Reins command line</name>
  <description>The reins command. It promises no Java API.</description>

  <properties>
    <!-- Not release, under which the use of sun.misc.Signal is a warning that nothing can silence. -->
    <maven.compiler.release/>
    <maven.compiler.source>25</maven.compiler.source>
    <maven.compiler.target>25</maven.compiler.target>
    <!-- Each test here has a folder and processes of its own. -->
    <tests.methods>concurrent</tests.methods>
  </properties>

  <dependencies>
    <!-- First, so that its script is found without opening the other jars. -->
    <dependency><groupId>dev.reins</groupId><artifactId>reins-sandbox</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>dev.reins</groupId><artifactId>reins-terminal</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>dev.reins</groupId><artifactId>reins-server</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>commons-cli</groupId><artifactId>commons-cli</artifactId><version>1.11.0</version></dependency>
    <dependency><groupId>org.jetbrains.pty4j</groupId><artifactId>pty4j</artifactId><version>0.13.12</version></dependency>
    <dependency><groupId>com.tngtech.archunit</groupId><artifactId>archunit</artifactId><version>1.5.1</version><scope>test</scope></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <arg>-XDignore.symbol.file</arg>
            <arg>-Xlint:-options</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals><goal>build-classpath</goal></goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Inside Maven's JVM, javac ignores -XDignore.symbol.file, and the warning about sun.misc.Signal would fail the build. -->
    <profile>
      <id>lint</id>
      <activation><property><name>!quick</name></property></activation>
      <properties><maven.compiler.fork>true</maven.compiler.fork></properties>
    </profile>
    <!-- For scripts/fuzz. The targets take plain bytes, so they compile without Jazzer. -->
    <profile>
      <id>fuzz</id>
      <dependencies>
        <dependency><groupId>com.code-intelligence</groupId><artifactId>jazzer</artifactId><version>0.30.0</version><scope>test</scope></dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <id>test-classpath</id>
                <phase>package</phase>
                <goals><goal>build-classpath</goal></goals>
                <configuration><outputFile>${project.build.directory}/test-classpath</outputFile></configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
