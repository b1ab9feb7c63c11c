<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.wavesmith</groupId><artifactId>wavesmith-parent</artifactId><version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>wavesmith-iree</artifactId>
  <description>The reports of iree-profile, and the traces of iree-profile-render.</description>

  <dependencies>
    <dependency><groupId>dev.wavesmith</groupId><artifactId>wavesmith-capture</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>dev.wavesmith</groupId><artifactId>wavesmith-perfetto</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>dev.wavesmith</groupId><artifactId>wavesmith-testkit</artifactId><version>${project.version}</version><scope>test</scope></dependency>
    <dependency><groupId>dev.wavesmith</groupId><artifactId>wavesmith-synth</artifactId><version>${project.version}</version><scope>test</scope></dependency>
    <dependency><groupId>org.tukaani</groupId><artifactId>xz</artifactId><version>1.12</version><scope>test</scope></dependency>
  </dependencies>
</project>
