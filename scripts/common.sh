# shellcheck shell=sh disable=SC2034 # The callers use the variables.
# What the scripts beside this file share. It sets root, system and JAVA_HOME.

set -eu
# With CDPATH, cd prints the folder, or goes to another.
unset CDPATH
root=$(cd "$(dirname "$(readlink -f "$0")")/.." && pwd)
case $(uname -s) in
  Darwin) system=macos ;;
  *) system=$(uname -s | tr '[:upper:]' '[:lower:]') ;;
esac
[ "$(locale charmap 2>&1)" = UTF-8 ] || export LC_ALL=C.UTF-8

JAVA_HOME=$("$root/scripts/find-jdk")
export JAVA_HOME
# shellcheck source=scripts/build-state.sh
. "$root/scripts/build-state.sh"

trap 'exit 130' INT TERM HUP

library='client testkit agents sandbox changes automation'

fail() {
  echo "error: $*" >&2
  exit 1
}

# Runs a tool of the JDK.
jdk_tool() {
  tool=$1
  shift
  "$JAVA_HOME/bin/$tool" -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC "$@"
}

# maven FOLDER ARGUMENT...
maven() (
  command -v mvn >/dev/null || fail "Building Reins needs Maven 3.8 or later. Install it, so that mvn is on the PATH."
  cd "$1"
  shift
  MAVEN_OPTS="-XX:TieredStopAtLevel=1 ${MAVEN_OPTS-}" mvn -B -q -Dquick -Dmaven.test.skip "$@"
)

# work_in FOLDER: waits until no other script works there, and sets scratch to a folder in it that goes when this ends.
work_in() {
  { mkdir -p "$1" && ln -s "$$" "$1/probe.$$" && rm "$1/probe.$$"; } 2>/dev/null || fail "Cannot write to $1, or make a link there."
  lock=$1/lock
  scratch=$1/scratch
  # A link is made in one step on every system, and this one names its owner, who may have been killed.
  until ln -s "$$" "$lock" 2>/dev/null; do
    owner=$(readlink "$lock") || continue
    if kill -0 "$owner" 2>/dev/null; then sleep 1; else rm -f "$lock"; fi
  done
  trap 'rm -rf "$scratch" "$lock"' EXIT
  rm -rf "$scratch"
  mkdir "$scratch"
}

# remove_unused FOLDER...: a JVM opens jars and native libraries as it needs them, so what one runs from has to stay.
remove_unused() {
  running=$(ps -A -ww -o args= 2>/dev/null) || return 0
  for folder; do
    case $running in
      *"/${folder##*/}/"*) ;;
      *) rm -rf "$folder" ;;
    esac
  done
}

# archive_classes JDK LIB: an archive fits only this JDK, and these jars with their times of modification.
archive_classes() {
  for archive in classes host; do
    "$1/bin/java" "@$2/jvm.options" -cp "$2/reins.jar" -Xshare:dump -XX:+AOTClassLinking \
      "-XX:SharedClassListFile=$build/$archive.list" "-XX:SharedArchiveFile=$2/$archive.jsa" || return
  done
}

# Runs Java on the jars of the build.
run_java() {
  "$JAVA_HOME/bin/java" "@$build/jvm.options" -cp "$build/reins.jar" "$@"
}

# copy_commit COMMIT FOLDER
copy_commit() {
  mkdir "$2"
  git -C "$root" archive --output "$scratch/commit.tar" "$1"
  tar -xf - -C "$2" <"$scratch/commit.tar"
}

# deliver_to FOLDER: says where deliver puts files, and sets scratch to a folder there that goes when this ends.
deliver_to() {
  { mkdir -p "$1" && [ -w "$1" ]; } 2>/dev/null || fail "Cannot write to $1. Name another folder."
  delivery=$(cd "$1" && pwd)
  scratch=$(mktemp -d "$delivery/.reins.XXXXXX")
  trap 'rm -rf "$scratch"' EXIT
}

# deliver FILE: moves a file of the current folder there, with its checksum, and prints its path.
deliver() {
  if [ "$system" = macos ]; then shasum -a 256 "$1"; else sha256sum "$1"; fi >"$1.sha256"
  mv "$1" "$1.sha256" "$delivery"
  printf '%s\n' "$delivery/$1"
}
