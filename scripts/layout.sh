# shellcheck shell=sh disable=SC2034,SC2154 # It shares variables with common.sh and the caller.
# The folder that an archive holds and that scripts/install puts in place. Source it after common.sh.

# Brings the build up to date, and sets build and version. A read-only checkout is built in a copy.
make_build() {
  if ! { mkdir -p "$builds" && [ -w "$builds" ]; } 2>/dev/null; then
    mkdir "$scratch/source"
    tar -cf - -C "$root" --exclude target --exclude node_modules . | tar -xf - -C "$scratch/source" --no-same-owner
    chmod -R u+w "$scratch/source"
    builds=$scratch/source${builds#"$root"}
    root=$scratch/source
  fi
  "$root/scripts/build" </dev/null
  read_build
  version=$(cat "$build/version")
}

# lay_out FOLDER: all that Reins needs on any system with a Java.
lay_out() {
  mkdir -p "$1/bin" "$1/lib" "$1/share/man/man1" "$1/share/bash-completion/completions" \
    "$1/share/zsh/site-functions" "$1/share/fish/vendor_completions.d"
  cp "$root/scripts/launcher/reins" "$1/bin"
  cp "$build"/*.jar "$build/jvm.options" "$build/launch.sh" "$root/scripts/find-jdk" "$1/lib"
  cp "$root/LICENSE" "$1"
  run_java "$root/scripts/Licences.java" "$build/jars.list" "$1/licenses"
  run_java dev.reins.cli.ManPage >"$1/share/man/man1/reins.1"
  run_java dev.reins.cli.Main completion bash >"$1/share/bash-completion/completions/reins"
  run_java dev.reins.cli.Main completion zsh >"$1/share/zsh/site-functions/_reins"
  run_java dev.reins.cli.Main completion fish >"$1/share/fish/vendor_completions.d/reins.fish"
  chmod 755 "$1/bin/reins"
  chmod -R a+rX "$1"
}

# add_runtime FOLDER: a Java for this system, with the modules that the jars use. It is linked once for each build.
add_runtime() {
  if [ ! -d "$build/runtime" ]; then
    echo "Linking a Java runtime." >&2
    modules=$(jdk_tool jdeps --print-module-deps --ignore-missing-deps --multi-release 25 "$build"/*.jar) ||
      fail "jdeps failed: $modules"
    # No class names jdk.charsets, which has the encodings of older files and consoles.
    jdk_tool jlink --add-modules "$modules,jdk.charsets" --strip-java-debug-attributes --no-header-files --no-man-pages \
      --output "$build/runtime.$$" >&2
    [ -d "$build/runtime" ] || mv "$build/runtime.$$" "$build/runtime"
  fi
  cp -RL "$build/runtime" "$1/runtime"
  [ ! -f "$build/classes.list" ] || archive_classes "$1/runtime" "$1/lib" >&2
  chmod -R u+w,a+rX "$1"
}
