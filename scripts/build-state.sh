# shellcheck shell=sh disable=SC2154 # The caller sets root.
# Which build the launcher runs. Each has a folder of its own, so a rebuild never changes a jar under a running Reins.

builds=$root/target/launcher

# Sets build and jdk.
read_build() {
  [ -f "$builds/current" ] && { read -r build && read -r jdk; } <"$builds/current" && build=$builds/$build
}

# The folders count too, because deleting a source changes only its folder. A new tag changes the version.
build_is_current() {
  read_build && [ -x "$jdk/bin/java" ] && [ -f "$build/started" ] &&
    [ -z "$(find "$root/pom.xml" "$root"/*/pom.xml "$root"/*/src/main "$root/scripts" "$root/.git/refs/tags" \
      -newer "$build/started" 2>/dev/null)" ]
}
