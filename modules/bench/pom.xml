<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.wavesmith</groupId><artifactId>wavesmith-parent</artifactId><version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>wavesmith-bench</artifactId>
  <description>Times whole commands beside their peers. Not shipped.</description>

  <dependencies>
    <dependency><groupId>dev.wavesmith</groupId><artifactId>wavesmith-analysis</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>dev.wavesmith</groupId><artifactId>wavesmith-asm</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>dev.wavesmith</groupId><artifactId>wavesmith-synth</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>dev.wavesmith</groupId><artifactId>wavesmith-base</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>dev.wavesmith</groupId><artifactId>wavesmith-opt</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>org.tukaani</groupId><artifactId>xz</artifactId><version>1.12</version></dependency>
    <dependency><groupId>dev.wavesmith</groupId><artifactId>wavesmith-testkit</artifactId><version>${project.version}</version><scope>test</scope></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals><goal>copy-dependencies</goal></goals>
            <configuration><includeScope>runtime</includeScope><overWriteIfNewer>true</overWriteIfNewer></configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
