<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.wavesmith</groupId><artifactId>wavesmith-parent</artifactId><version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>wavesmith-cli</artifactId>
  <description>The wavesmith command: arguments and wiring.</description>

  <dependencies>
    <dependency><groupId>dev.wavesmith</groupId><artifactId>wavesmith-analysis</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>dev.wavesmith</groupId><artifactId>wavesmith-asm</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>dev.wavesmith</groupId><artifactId>wavesmith-base</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>dev.wavesmith</groupId><artifactId>wavesmith-instrument</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>dev.wavesmith</groupId><artifactId>wavesmith-check</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>dev.wavesmith</groupId><artifactId>wavesmith-export</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>dev.wavesmith</groupId><artifactId>wavesmith-iree</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>dev.wavesmith</groupId><artifactId>wavesmith-opt</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>commons-cli</groupId><artifactId>commons-cli</artifactId><version>1.11.0</version></dependency>
    <dependency><groupId>dev.wavesmith</groupId><artifactId>wavesmith-viewer</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>dev.wavesmith</groupId><artifactId>wavesmith-synth</artifactId><version>${project.version}</version><scope>test</scope></dependency>
    <dependency><groupId>dev.wavesmith</groupId><artifactId>wavesmith-testkit</artifactId><version>${project.version}</version><scope>test</scope></dependency>
    <dependency><groupId>com.fasterxml.jackson.core</groupId><artifactId>jackson-databind</artifactId><version>2.23.0</version><scope>test</scope></dependency>
  </dependencies>

  <build>
    <finalName>wavesmith</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <!-- Half of all tests are here, and no other module is left to use the second core. -->
        <configuration><forkCount>2</forkCount></configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <mainClass>dev.wavesmith.cli.Main</mainClass>
              <addClasspath>true</addClasspath>
              <classpathPrefix>lib/</classpathPrefix>
              <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
            </manifest>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>libraries</id>
            <phase>package</phase>
            <goals><goal>copy-dependencies</goal></goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <overWriteIfNewer>true</overWriteIfNewer>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
