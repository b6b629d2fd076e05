<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>ledger</artifactId>
  <version>1.0</version>
  <packaging>pom</packaging>
  <description>A project for Maven to validate, and a document for the XSLT processors to read.</description>
  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>
</project>
