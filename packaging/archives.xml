<?xml version="1.0" encoding="UTF-8"?>
<!-- Makes target/jevmem-VERSION.tar.gz and .zip. `mvn package` runs it. -->
<project default="archives" basedir="..">
  <property name="name" value="jevmem-${project.version}"/>
  <property name="work" location="${project.build.directory}/archives"/>
  <property name="tree" location="${work}/${name}"/>

  <!-- Puts a dependency into the tree with some files left out. The slow part is kept for next time. -->
  <macrodef name="trim">
    <attribute name="artifact"/>
    <element name="patterns" implicit="true"/>
    <sequential>
      <local name="file"/>
      <basename property="file" file="${@{artifact}:jar}"/>
      <dependset>
        <srcfileset file="${ant.file}"/>
        <targetfileset file="${work}/${file}"/>
      </dependset>
      <zip destfile="${work}/${file}">
        <zipfileset src="${@{artifact}:jar}">
          <patterns/>
        </zipfileset>
      </zip>
      <copy file="${work}/${file}" todir="${tree}/lib"/>
    </sequential>
  </macrodef>

  <target name="libraries">
    <delete dir="${tree}"/>
    <mkdir dir="${tree}/lib"/>
    <trim artifact="com.microsoft.onnxruntime:onnxruntime">
      <exclude name="**/*.pdb"/>
      <exclude name="**/*.dSYM/**"/>
    </trim>
    <!-- Only macOS needs JNA, to watch folders. Its libraries for other systems are not stripped. -->
    <trim artifact="net.java.dev.jna:jna">
      <exclude name="**/*.a"/>
      <exclude name="**/*.dll"/>
      <exclude name="**/*.so"/>
    </trim>
    <!-- A file that is there already is newer, and stays. -->
    <copy todir="${tree}/lib" flatten="true">
      <restrict>
        <path refid="maven.runtime.classpath"/>
        <type type="file"/>
        <not>
          <name name="jevmem.jar"/>
        </not>
      </restrict>
    </copy>
  </target>

  <target name="tree" depends="libraries">
    <copy file="${project.build.directory}/jevmem.jar" todir="${tree}"/>
    <copy todir="${tree}">
      <fileset dir=".">
        <include name="*.md"/>
        <include name="LICENSE"/>
        <include name="bin/"/>
        <include name="docs/"/>
        <include name="fixtures/codex-logs/demo/sessions/"/>
        <include name="libexec/"/>
        <exclude name="JEVMEM.md"/>
      </fileset>
    </copy>
    <copy file="src/main/resources/dev/jevmem/model/LICENSE-base-model.txt" tofile="${tree}/LICENSE-Apache-2.0.txt"/>
    <mkdir dir="${tree}/completion"/>
    <java jar="${tree}/jevmem.jar" fork="true" failonerror="true" logError="true" output="${tree}/completion/jevmem">
      <arg value="completion"/>
    </java>
  </target>

  <target name="archives" depends="tree">
    <property name="archive" location="${project.build.directory}/${name}"/>
    <property name="scripts" value="bin/jevmem bin/demo"/>
    <delete file="${archive}.tar.gz"/>
    <delete file="${archive}.zip"/>
    <parallel>
      <tar destfile="${archive}.tar.gz" compression="gzip" longfile="posix">
        <tarfileset dir="${tree}" prefix="${name}" includes="${scripts}" filemode="755"/>
        <tarfileset dir="${tree}" prefix="${name}" excludes="${scripts}"/>
      </tar>
      <zip destfile="${archive}.zip" level="1">
        <zipfileset dir="${tree}" prefix="${name}" includes="${scripts}" filemode="755"/>
        <zipfileset dir="${tree}" prefix="${name}" excludes="${scripts}"/>
      </zip>
    </parallel>
  </target>
</project>
