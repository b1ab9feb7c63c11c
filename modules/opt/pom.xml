<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.wavesmith</groupId><artifactId>wavesmith-parent</artifactId><version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>wavesmith-opt</artifactId>
  <description>Assembly passes and pipelines.</description>

  <dependencies>
    <dependency><groupId>dev.wavesmith</groupId><artifactId>wavesmith-asm</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>dev.wavesmith</groupId><artifactId>wavesmith-check</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>dev.wavesmith</groupId><artifactId>wavesmith-timing</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>dev.wavesmith</groupId><artifactId>wavesmith-testkit</artifactId><version>${project.version}</version><scope>test</scope></dependency>
  </dependencies>
</project>
