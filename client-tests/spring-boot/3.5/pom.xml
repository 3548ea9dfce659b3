<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.biengine</groupId>
    <artifactId>spring-boot-tests</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>spring-boot-3.5-tests</artifactId>

  <properties>
    <boot.version>3.5.16</boot.version>
    <flyway.group>org.flywaydb</flyway.group>
    <flyway.artifact>flyway-core</flyway.artifact>
    <test.starter>spring-boot-starter-test</test.starter>
    <foreign.test>Boot4DataJpaTest</foreign.test>
    <managed.h2>2.3.232</managed.h2>
  </properties>
</project>
