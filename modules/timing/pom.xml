<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.wavesmith</groupId><artifactId>wavesmith-parent</artifactId><version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>wavesmith-timing</artifactId>
  <description>What instructions cost on each target, and the cycle model that runs kernels on those figures.</description>

  <dependencies>
    <dependency><groupId>dev.wavesmith</groupId><artifactId>wavesmith-asm</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>dev.wavesmith</groupId><artifactId>wavesmith-testkit</artifactId><version>${project.version}</version><scope>test</scope></dependency>
  </dependencies>
</project>
