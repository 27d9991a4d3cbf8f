<?xml version="1.0" encoding="UTF-8"?>
<!-- All that Sash needs beside a Java runtime. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <files>
    <file>
      <source>sash</source>
      <fileMode>0755</fileMode>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>${project.build.directory}</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>sash.jar</include>
        <include>lib/**/*.jar</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>*.md</include>
        <include>conf/**</include>
        <include>docs/**</include>
        <include>jobs/**</include>
        <!-- The manual links to it. -->
        <include>src/main/java/**</include>
      </includes>
    </fileSet>
  </fileSets>
</assembly>
