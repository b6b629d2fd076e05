<project name="sources" default="pack">
  <target name="pack">
    <delete dir="out/staged"/>
    <copy todir="out/staged">
      <fileset dir="programs" includes="*.java"/>
      <filterchain><tabstospaces/></filterchain>
    </copy>
    <checksum><fileset dir="out/staged"/></checksum>
    <zip destfile="out/staged/sources.zip" basedir="out/staged"/>
  </target>
</project>
