<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.wavesmith</groupId><artifactId>wavesmith-parent</artifactId><version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>wavesmith-codeobject</artifactId>
  <description>ELF code objects, offload bundles, kernel metadata and DWARF; disassembly through libLLVM.</description>

  <properties>
    <libllvm.platform>none</libllvm.platform>
    <libllvm.phase>none</libllvm.phase>
  </properties>

  <dependencies>
    <dependency><groupId>dev.wavesmith</groupId><artifactId>wavesmith-isa</artifactId><version>${project.version}</version></dependency>
    <dependency><groupId>io.airlift</groupId><artifactId>aircompressor-v3</artifactId><version>3.3</version></dependency>
    <dependency><groupId>org.msgpack</groupId><artifactId>msgpack-core</artifactId><version>0.9.12</version></dependency>
    <dependency><groupId>dev.wavesmith</groupId><artifactId>wavesmith-testkit</artifactId><version>${project.version}</version><scope>test</scope></dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <!-- Takes libLLVM, and nothing else, from this platform's jar to target/llvm at the root of the checkout. -->
          <execution>
            <id>libllvm</id>
            <phase>${libllvm.phase}</phase>
            <goals><goal>unpack</goal></goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.bytedeco</groupId><artifactId>llvm</artifactId><version>20.1.7-1.5.12</version>
                  <classifier>${libllvm.platform}</classifier>
                  <includes>**/libLLVM.so,**/libLLVM.dylib</includes>
                  <fileMappers>
                    <fileMapper implementation="org.codehaus.plexus.components.io.filemappers.FlattenFileMapper"/>
                  </fileMappers>
                </artifactItem>
              </artifactItems>
              <outputDirectory>${maven.multiModuleProjectDirectory}/target/llvm</outputDirectory>
              <markersDirectory>${maven.multiModuleProjectDirectory}/target/llvm</markersDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <!-- On any other platform nothing is unpacked, and an installed libLLVM is used. -->
  <profiles>
    <profile>
      <id>linux-x86_64</id>
      <activation><os><name>linux</name><arch>amd64</arch></os></activation>
      <properties><libllvm.platform>linux-x86_64</libllvm.platform><libllvm.phase>generate-resources</libllvm.phase></properties>
    </profile>
    <profile>
      <id>linux-arm64</id>
      <activation><os><name>linux</name><arch>aarch64</arch></os></activation>
      <properties><libllvm.platform>linux-arm64</libllvm.platform><libllvm.phase>generate-resources</libllvm.phase></properties>
    </profile>
    <profile>
      <id>macosx-arm64</id>
      <activation><os><family>mac</family><arch>aarch64</arch></os></activation>
      <properties><libllvm.platform>macosx-arm64</libllvm.platform><libllvm.phase>generate-resources</libllvm.phase></properties>
    </profile>
  </profiles>
</project>
