# shellcheck shell=sh disable=SC2154 # The caller sets lib and jdk.
# Replaces the shell that sources this with Reins: the jars in $lib, on the Java in $jdk.

case $lib in *:*)
  echo "error: Java cannot run from $lib, because of the colon in it. Move Reins to another folder." >&2
  exit 1
  ;;
esac

# In any other locale the JVM garbles paths and arguments that are not ASCII.
[ "$(locale charmap 2>&1)" = UTF-8 ] || export LC_ALL=C.UTF-8

# With stdin closed, the first file that the JVM opens would pass for input.
{ true 3<&0; } 2>/dev/null || exec </dev/null

terminals=
[ ! -t 0 ] || terminals=0
[ ! -t 1 ] || terminals=${terminals}1
[ ! -t 2 ] || terminals=${terminals}2

# A host idles for long, and there may be dozens. docs/performance.md has the reasons.
archive=$lib/classes.jsa
tuning=
if [ "$*" = host ]; then
  archive=$lib/host.jsa
  tuning='-Xmn4m -Xms12m -XX:MaxHeapFreeRatio=40 -XX:MinHeapFreeRatio=20 -XX:-ShrinkHeapInSteps -XX:TrimNativeHeapInterval=10000
    -Djdk.reflect.useNativeAccessorOnly=true'
fi

set -f
# shellcheck disable=SC2086 # Both are lists of words.
set -- "-Dreins.terminals=$terminals" "-Dreins.lib=$lib" $tuning ${REINS_JAVA_OPTS-} -cp "$lib/reins.jar" dev.reins.cli.Main "$@"
# Naming an archive that is not there would turn off the JDK's own too.
[ ! -f "$archive" ] || set -- "-XX:SharedArchiveFile=$archive" "$@"
exec "$jdk/bin/java" "@$lib/jvm.options" "$@"
