<project name="greeter" default="run">
  <target name="run">
    <mkdir dir="classes"/>
    <javac srcdir="." destdir="classes" includeantruntime="false"/>
    <jar destfile="greeter.jar" basedir="classes"/>
    <java classname="Greeter" classpath="greeter.jar"><arg value="Ant"/></java>
    <exec executable="ls"/>
  </target>
</project>
