#!/bin/bash
# Usage: run.sh MINIJVM [APPLICATION]...
# Runs real programs under minijvm and under java (that of JAVA_HOME, or of the PATH), and compares what they print.
# They come from the Debian packages that packages.txt lists, which are too large for the ordinary tests.
# WORK names a folder that keeps the compiled sources and java's results between runs.
# shellcheck disable=SC2317 # the applications are called by name
set -u
minijvm=$(realpath "$1")
shift
sources=$(realpath "$(dirname "$0")/sources")
JAVA_HOME=${JAVA_HOME:-$(dirname "$(dirname "$(realpath "$(command -v javac)")")")}
export JAVA_HOME
work=${WORK:-$(mktemp -d)}
[[ ${WORK:-} ]] || trap 'rm -rf "$work"' EXIT

vm() { timeout "${TIMEOUT:-600}" "$machine" "$@"; }

jars() {
    local name
    for name; do printf '/usr/share/java/%s.jar:' "$name"; done
}

# Compiles sources/CLASS.java once, and prints the class path to run it with.
compiled() {
    local path
    path=$(jars "${@:2}")$work/classes/$1
    [[ -d $work/classes/$1 ]] || "$JAVA_HOME/bin/javac" -g -nowarn -proc:none -cp "$path" -d "$work/classes/$1" "$sources/$1.java" >&2
    echo "$path"
}

program() { vm -Djava.library.path="$(echo /usr/lib/*/jni)" -cp "$(compiled "$@")" "$1"; }
tool() { vm -m "$@"; }
without_times() { sed -E 's/[0-9]+([.,][0-9]+)? ?(ms|s|seconds?)\b//; /^(Total time|Time:|\[INFO\] (Total|Finished))/d'; }

app_javac() { tool jdk.compiler/com.sun.tools.javac.Main -g -d . "$sources/Greeter.java" && md5sum ./*.class; }
app_source() { vm "$sources/Greeter.java" world; }
app_javap() { tool jdk.jdeps/com.sun.tools.javap.Main -c -p java.util.HashMap; }
app_jdeps() { tool jdk.jdeps/com.sun.tools.jdeps.Main -v /usr/share/java/gson.jar; }
app_javadoc() { tool jdk.javadoc/jdk.javadoc.internal.tool.Main -quiet -notimestamp -d out "$sources/Greeter.java" && cat out/Greeter.html; }
app_jar() {
    tool jdk.jartool/sun.tools.jar.Main -c -f a.jar -e Greeter -C "$(compiled Greeter)" . &&
        tool jdk.jartool/sun.tools.jar.Main -t -f a.jar && vm -jar a.jar jar
}
app_jshell() { in_home sh -c "\$JAVA_HOME/bin/jshell -s -" <"$sources/session.jsh"; }
app_jshell_local() { tool jdk.jshell/jdk.internal.jshell.tool.JShellToolProvider --execution local -s - <"$sources/session.jsh"; }
app_jlink() { tool jdk.jlink/jdk.tools.jlink.internal.Main --list-plugins; }
app_keytool() {
    local store=(-keystore store.p12 -storepass secret)
    tool java.base/sun.security.tools.keytool.Main -genkeypair -keyalg RSA -alias key -dname CN=localhost "${store[@]}" &&
        tool java.base/sun.security.tools.keytool.Main -list "${store[@]}" | grep -c PrivateKeyEntry
}
app_junit4() { vm -cp "$(compiled OldTests junit4 hamcrest)" org.junit.runner.JUnitCore OldTests | grep -v '^\sat ' | without_times; }
app_junit5() {
    vm -cp "$(compiled NewTests junit-jupiter-{api,engine,params} junit-platform-{commons,console,engine,launcher,reporting} \
        opentest4j apiguardian-api picocli univocity-parsers)" \
        org.junit.platform.console.ConsoleLauncher --disable-ansi-colors -c NewTests | grep -v '^  *[a-zA-Z.]*[./].*(.*)$' | without_times
}
app_ant() { cp "$sources"/{build.xml,Greeter.java} . && vm -Dant.home=/usr/share/ant -cp /usr/share/ant/lib/ant-launcher.jar org.apache.tools.ant.launch.Launcher | without_times; }
# A build tool starts from JAVA_HOME, and its forked tests must stay on the same VM.
in_home() {
    local home=$JAVA_HOME
    [[ $machine != "$minijvm" ]] || home=$("$minijvm" --home="$work/home")
    mkdir -p src/{main,test}/java && cp "$sources/Greeter.java" src/main/java && cp "$sources/ForkedTest.java" src/test/java &&
        EXPECTED_HOME=$home JAVA_HOME=$home timeout "${TIMEOUT:-600}" "$@"
}
app_maven() {
    cp "$sources/pom.xml" . && cp -rL /usr/share/maven-repo repository &&
        in_home mvn -Dmaven.repo.local=repository --offline --batch-mode test | without_times && ls target/classes
}
# Debian's Gradle is too old. conda-forge has a current one; without any on the PATH this is left out.
command -v gradle >/dev/null && app_gradle() {
    cp "$sources/build.gradle" . && echo "rootProject.name = 'greeter'" >settings.gradle &&
        GRADLE_USER_HOME=$PWD/home in_home gradle --offline --no-daemon --console=plain build | sed 's/ in .*s$//' && ls build/libs
}
app_jacoco() {
    "$JAVA_HOME/bin/jar" -x -f /usr/share/java/org.jacoco.agent.jar jacocoagent.jar && antlr '-javaagent:jacocoagent.jar=includes=org.antlr.*' &&
        vm -cp "$(compiled Coverage org.jacoco.{core,report} asm-all)" Coverage jacoco.exec /usr/share/java/antlr4.jar | sort
}
app_mocks() {
    mkdir mockito-extensions && echo mock-maker-inline >mockito-extensions/org.mockito.plugins.MockMaker &&
        vm -Djdk.attach.allowAttachSelf -cp "$(compiled Mocks mockito-core byte-buddy{,-agent} objenesis):." Mocks
}
# shellcheck disable=SC2016 # the dollar sign is part of a class's name
app_aspectj() {
    mkdir META-INF && echo '<aspectj><aspects><aspect name="Woven$Doubling"/></aspects></aspectj>' >META-INF/aop.xml &&
        vm --add-opens=java.base/java.lang=ALL-UNNAMED -javaagent:/usr/share/java/aspectjweaver.jar -cp "$(compiled Woven aspectjweaver):." Woven
}
# jdb reads ahead of the program, so each command waits for the answer to the one before.
app_jdb() {
    local step
    for step in 'stop in Greeter.main|Deferring' 'run|Breakpoint hit' 'print args[0].length() + 1|= 4' 'next|Step completed' 'cont|exited'; do
        echo "${step%|*}"
        timeout 60 sh -c "until grep -q '${step#*|}' transcript; do sleep 0.1; done"
    done | in_home sh -c "\$JAVA_HOME/bin/jdb -classpath $(compiled Greeter) Greeter you" >transcript &&
        grep -oE 'Greeter.main\(\), line=.*|Hello, you|args.* = 4|The application exited' transcript | sort
}
app_groovy() { vm -cp '/usr/share/groovy/lib/*' groovy.ui.GroovyMain "$sources/script.groovy"; }
app_jython() { vm -Dpython.home=/usr/share/jython -Dpython.cachedir.skip=true -cp "$(jars jython)" org.python.util.jython "$sources/script.py"; }
app_jruby() {
    vm --add-opens=java.base/{java.io,sun.nio.ch}=ALL-UNNAMED -Djruby.home=/usr/share/jruby -Djffi.boot.library.path=/usr/lib/jni \
        -cp /usr/share/jruby/lib/jruby.jar org.jruby.Main --disable-gems "$sources/script.rb"
}
app_clojure() { vm -cp "$(jars clojure)" clojure.main "$sources/script.clj"; }
app_scala() {
    vm -cp "$(jars scala-{compiler,library,reflect})" scala.tools.nsc.Main -usejavacp "$sources/Shapes.scala" &&
        vm -cp "$(jars scala-library)." Shapes
}
app_beanshell() { echo 'int twice(n) { return 2 * n; } for (i : new int[] {1, 2}) print(twice(i));' >a.bsh && vm -cp "$(jars bsh)" bsh.Interpreter a.bsh; }
app_ecj() { vm -cp "$(jars eclipse-jdt-core)" org.eclipse.jdt.internal.compiler.batch.Main -proc:none -11 -d . "$sources/Greeter.java" && md5sum ./*.class; }
antlr() {
    echo "grammar Sum; sum: sum '*' sum | sum '+' sum | INT; INT: [0-9]+;" >Sum.g4 &&
        vm "$@" -cp "$(jars antlr4 antlr4-runtime antlr3-runtime stringtemplate4 treelayout)" org.antlr.v4.Tool Sum.g4
}
app_antlr() { antlr && cat SumParser.java; }
# shellcheck disable=SC2016 # XQuery has the dollar signs
app_saxon() { vm -cp "$(jars Saxon-HE)" net.sf.saxon.Query '-qs:<a>{for $i in 1 to 50 where $i mod 7 = 0 return <b>{$i * $i}</b>}</a>' && echo; }
app_plantuml() { printf '@startuml\nAlice -> Bob: hello\n@enduml\n' | vm -Djava.awt.headless=true -jar /usr/share/plantuml/plantuml.jar -pipe -nometadata | md5sum; }
app_jetty() { program JettyServer jetty9-{server,util,http,io} servlet-api; }
app_tomcat() { program TomcatServer tomcat10-embed-core jakarta-annotation-api; }
app_netty() { program NettyEcho netty-{buffer,common,transport,resolver,codec} jctools-core; }
app_lucene() { program LuceneSearch lucene-{core,analyzers-common,queryparser}-8.7.0; }
app_databases() { program Databases hsqldb xerial-sqlite-jdbc slf4j-{api,nop}; }
app_libraries() { program Libraries jna jackson-{core,databind,annotations} log4j-{api,core} bcprov mockito-core byte-buddy{,-agent} objenesis; }
app_swing() { timeout "${TIMEOUT:-600}" xvfb-run -a "$machine" -cp "$(compiled SwingWindow)" SwingWindow; }

# Runs an application in an empty folder, and leaves its output and its status in a file.
run() {
    machine=$2
    rm -rf "$work/run" && mkdir -p "$work/run"
    (
        cd "$work/run" || exit
        set -o pipefail
        "app_$1" </dev/null 2>"$3.stderr"
        echo "status $?"
    ) >"$3"
}

(($# > 0)) || mapfile -t all < <(compgen -A function app_ | cut -c5-)
status=0
TIMEFORMAT='%U + %S s'
for name in "${@:-${all[@]}}"; do
    [[ -f $work/$name.java ]] || run "$name" "$JAVA_HOME/bin/java" "$work/$name.java"
    echo -n "$name: "
    { time run "$name" "$minijvm" "$work/$name.minijvm"; } 2>&1
    if ! diff "$work/$name".{java,minijvm} >"$work/difference" || [[ $(wc -l <"$work/$name.java") -lt 2 ]]; then
        echo "FAIL $name"
        head -n 12 "$work/difference" "$work/$name.minijvm.stderr"
        status=1
    fi
done
exit $status
