name: Distributions
description: Builds the archives into target/dist, and runs a turn from the one for this system.

runs:
  using: composite
  steps:
    - shell: bash
      run: scripts/dist
    - shell: bash
      run: |
        mkdir "$RUNNER_TEMP/un packed"
        tar -xzf target/dist/*-a??64.tar.gz -C "$RUNNER_TEMP/un packed" --strip-components=1
        test "$("$RUNNER_TEMP/un packed/bin/reins" --offline run --demo '/echo hello')" = hello
