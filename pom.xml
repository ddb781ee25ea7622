<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" child.project.url.inherit.append.path="false">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.reins</groupId>
  <artifactId>reins-parent</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <name>Reins</name>
  <description>One client for every coding agent that speaks the Agent Client Protocol.</description>
  <url>${repository.url}</url>
  <licenses>
    <license><name>MIT</name><url>https://opensource.org/license/mit</url></license>
  </licenses>
  <developers>
    <developer><name>The Reins contributors</name></developer>
  </developers>
  <scm child.scm.url.inherit.append.path="false" child.scm.connection.inherit.append.path="false">
    <url>${repository.url}</url>
    <connection>scm:git:${repository.url}</connection>
  </scm>

  <!-- A module uses only those above it. -->
  <modules>
    <module>client</module>
    <module>testkit</module>
    <module>agents</module>
    <module>sandbox</module>
    <module>changes</module>
    <module>automation</module>
    <module>examples</module>
    <module>store</module>
    <module>present</module>
    <module>sessions</module>
    <module>diagnostics</module>
    <module>terminal</module>
    <module>server</module>
    <module>cli</module>
  </modules>

  <properties>
    <maven.compiler.release>25</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <jar.plugin>3.5.1</jar.plugin>
    <errorprone>-Xplugin:ErrorProne</errorprone>
    <doclint>-Xdoclint:none</doclint>
    <!-- Many tests spend their time waiting, so the classes of a module run side by side, in one JVM. -->
    <tests.forks>1</tests.forks>
    <tests.threads>4</tests.threads>
    <tests.methods>same_thread</tests.methods>
    <!-- The launcher builds in a folder of its own, so that its unchecked classes never pass for checked ones. -->
    <build.folder>target</build.folder>
    <!-- What Reins says its version is. scripts/build passes the one from git. -->
    <reins.version>${project.version}</reins.version>
    <!-- scripts/dist-library fills this in for a release. -->
    <repository.url></repository.url>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency><groupId>org.junit</groupId><artifactId>junit-bom</artifactId><version>6.1.3</version><type>pom</type><scope>import</scope></dependency>
      <dependency><groupId>tools.jackson</groupId><artifactId>jackson-bom</artifactId><version>3.3.0</version><type>pom</type><scope>import</scope></dependency>
      <dependency><groupId>com.networknt</groupId><artifactId>json-schema-validator</artifactId><version>3.0.9</version></dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency><groupId>org.jspecify</groupId><artifactId>jspecify</artifactId><version>1.0.1</version></dependency>
    <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><scope>test</scope></dependency>
    <dependency><groupId>org.assertj</groupId><artifactId>assertj-core</artifactId><version>3.27.7</version><scope>test</scope></dependency>
    <dependency><groupId>net.jqwik</groupId><artifactId>jqwik</artifactId><version>1.9.3</version><scope>test</scope></dependency>
    <dependency><groupId>org.awaitility</groupId><artifactId>awaitility</artifactId><version>4.3.0</version><scope>test</scope></dependency>
  </dependencies>

  <build>
    <directory>${project.basedir}/${build.folder}</directory>
    <plugins>
      <!-- Finds a JDK 25 even when Maven itself runs on an older one. -->
      <plugin>
        <artifactId>maven-toolchains-plugin</artifactId>
        <version>3.3.0</version>
        <executions>
          <execution>
            <goals><goal>select-jdk-toolchain</goal></goals>
            <configuration><version>[25,)</version></configuration>
          </execution>
        </executions>
      </plugin>
      <plugin><artifactId>maven-resources-plugin</artifactId><version>3.5.0</version></plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <compilerArgs>
            <!-- Linking each indy string concatenation costs milliseconds of start-up. -->
            <arg>-XDstringConcat=inline</arg>
          </compilerArgs>
        </configuration>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration><useModulePath>false</useModulePath></configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <useModulePath>false</useModulePath>
          <forkCount>${tests.forks}</forkCount>
          <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx2g</argLine>
          <environmentVariables><LC_ALL>C.UTF-8</LC_ALL></environmentVariables>
          <properties>
            <!-- The timeout only ends a test that hangs. One that starts ten JVMs takes a minute on a busy machine. -->
            <configurationParameters>
              junit.jupiter.extensions.autodetection.enabled = true
              junit.jupiter.execution.timeout.default = 180 s
              junit.jupiter.execution.timeout.thread.mode.default = SEPARATE_THREAD
              junit.jupiter.execution.parallel.enabled = true
              junit.jupiter.execution.parallel.mode.classes.default = concurrent
              junit.jupiter.execution.parallel.mode.default = ${tests.methods}
              junit.jupiter.execution.parallel.config.executor-service = WORKER_THREAD_POOL
              junit.jupiter.execution.parallel.config.strategy = fixed
              junit.jupiter.execution.parallel.config.fixed.parallelism = ${tests.threads}
              junit.jupiter.execution.parallel.config.fixed.max-pool-size = ${tests.threads}
              jqwik.database =
              jqwik.reporting.onlyfailures = true
            </configurationParameters>
          </properties>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>${jar.plugin}</version>
        <configuration>
          <archive>
            <addMavenDescriptor>false</addMavenDescriptor>
            <manifestEntries>
              <Implementation-Title>${project.name}</Implementation-Title>
              <Implementation-Version>${reins.version}</Implementation-Version>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Later jar plugins hand a module descriptor to Maven's own JDK, and one before 21 cannot read ours. -->
    <profile>
      <id>older-maven-jdk</id>
      <activation><jdk>(,21)</jdk></activation>
      <properties><jar.plugin>3.1.0</jar.plugin></properties>
    </profile>
    <!-- Error Prone on all code and NullAway on the source. -Dquick, which the launcher passes, leaves them out. -->
    <profile>
      <id>lint</id>
      <activation><property><name>!quick</name></property></activation>
      <properties>
        <maven.compiler.failOnWarning>true</maven.compiler.failOnWarning>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <compilerArgs combine.children="append">
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <!-- For the javac that is forked when Maven runs on an older JDK. Maven's own JVM has them from .mvn/jvm.config. -->
                <arg>-J-XX:TieredStopAtLevel=1</arg>
                <arg>-J-XX:+UseSerialGC</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.file=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.main=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.model=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.parser=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.processing=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.tree=ALL-UNNAMED</arg>
                <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.util=ALL-UNNAMED</arg>
                <arg>-J--add-opens=jdk.compiler/com.sun.tools.javac.code=ALL-UNNAMED</arg>
                <arg>-J--add-opens=jdk.compiler/com.sun.tools.javac.comp=ALL-UNNAMED</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path><groupId>com.google.errorprone</groupId><artifactId>error_prone_core</artifactId><version>2.53.0</version></path>
                <path><groupId>com.uber.nullaway</groupId><artifactId>nullaway</artifactId><version>0.14.4</version></path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=dev.reins -XepOpt:NullAway:JSpecifyMode=true</arg>
                    <arg>${doclint}</arg>
                    <arg>-Xlint:exports</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- Spotless runs in Maven's own JVM and ignores the toolchain, so it needs Maven on JDK 25. -->
    <profile>
      <id>format</id>
      <activation>
        <jdk>[25,)</jdk>
        <property><name>!quick</name></property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <version>3.11.0</version>
            <configuration>
              <java><palantirJavaFormat><version>2.103.0</version></palantirJavaFormat></java>
            </configuration>
            <executions><execution><goals><goal>check</goal></goals></execution></executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- Sources and Javadoc beside each jar. -->
    <profile>
      <id>release</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.3.1</version>
            <executions><execution><goals><goal>jar-no-fork</goal></goals></execution></executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.12.0</version>
            <configuration>
              <doclint>all,-missing</doclint>
              <detectOfflineLinks>false</detectOfflineLinks>
              <notimestamp>true</notimestamp>
            </configuration>
            <executions><execution><goals><goal>jar</goal></goals></execution></executions>
          </plugin>
          <plugin><artifactId>maven-install-plugin</artifactId><version>3.1.4</version></plugin>
          <plugin><artifactId>maven-deploy-plugin</artifactId><version>3.1.4</version></plugin>
        </plugins>
      </build>
    </profile>
    <!-- For scripts/check-api, which makes the two jars and names the exported packages. -->
    <profile>
      <id>api</id>
      <build>
        <plugins>
          <plugin>
            <groupId>com.github.siom79.japicmp</groupId>
            <artifactId>japicmp-maven-plugin</artifactId>
            <version>0.27.0</version>
            <configuration>
              <oldVersion><file><path>${api.folder}/old.jar</path></file></oldVersion>
              <newVersion><file><path>${api.folder}/new.jar</path></file></newVersion>
              <!-- Without these japicmp does not find the supertypes in packages that are not exported. -->
              <oldClassPathDependencies>
                <dependency><groupId>dev.reins</groupId><artifactId>old</artifactId><version>0</version><scope>system</scope><systemPath>${api.folder}/old.jar</systemPath></dependency>
              </oldClassPathDependencies>
              <newClassPathDependencies>
                <dependency><groupId>dev.reins</groupId><artifactId>new</artifactId><version>0</version><scope>system</scope><systemPath>${api.folder}/new.jar</systemPath></dependency>
              </newClassPathDependencies>
              <parameter>
                <ignoreMissingClassesByRegularExpressions>
                  <expression>(?!dev\.reins\.).*</expression>
                </ignoreMissingClassesByRegularExpressions>
                <skipPomModules>false</skipPomModules>
                <includes>${api.packages}</includes>
                <includeExclusively>true</includeExclusively>
                <onlyModified>true</onlyModified>
                <breakBuildOnBinaryIncompatibleModifications>true</breakBuildOnBinaryIncompatibleModifications>
                <breakBuildOnSourceIncompatibleModifications>true</breakBuildOnSourceIncompatibleModifications>
              </parameter>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
