<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>worst-stalls</artifactId>
  <version>1</version>

  <properties>
    <maven.compiler.source>25</maven.compiler.source>
    <maven.compiler.target>25</maven.compiler.target>
  </properties>

  <dependencies>
    <dependency><groupId>dev.wavesmith</groupId><artifactId>wavesmith-analysis</artifactId><version>0.1.0</version></dependency>
  </dependencies>
</project>
