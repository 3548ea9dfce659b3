<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.biengine</groupId>
    <artifactId>bi-engine</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>sql-tests</artifactId>
  <description>SQL tests that compare the plugin with plain H2.</description>

  <dependencies>
    <dependency>
      <groupId>dev.biengine</groupId>
      <artifactId>plugin-h2-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.biengine</groupId>
      <artifactId>jdbc-tools</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.hydromatic</groupId>
      <artifactId>quidem</artifactId>
      <version>0.11</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- The corpus is 110 MB, and takes minutes to run. -->
    <profile>
      <id>sqllogictest</id>
      <dependencies>
        <dependency>
          <groupId>net.hydromatic</groupId>
          <artifactId>sql-logic-test</artifactId>
          <version>0.3</version>
          <scope>test</scope>
          <exclusions>
            <exclusion>
              <groupId>*</groupId>
              <artifactId>*</artifactId>
            </exclusion>
          </exclusions>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <test>SqlLogicTest</test>
              <systemPropertyVariables>
                <sqllogictest>true</sqllogictest>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
