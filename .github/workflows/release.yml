name: Release

on:
  push:
    tags: ['v[0-9]*']

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  checks:
    uses: ./.github/workflows/ci.yml

  build:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    strategy:
      matrix:
        include:
          - { system: linux-amd64, runner: ubuntu-24.04 }
          - { system: linux-arm64, runner: ubuntu-24.04-arm }
          - { system: macos-amd64, runner: macos-15-intel }
          - { system: macos-arm64, runner: macos-15 }
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
      # A release candidate's tag may be on the same commit, and git would describe it by either.
      - name: Take the version from this tag
        run: |
          git tag --points-at HEAD | while read -r tag; do
            [ "$tag" = "$GITHUB_REF_NAME" ] || git tag --delete "$tag"
          done
          test "v$(scripts/version)" = "$GITHUB_REF_NAME"
      - uses: ./.github/actions/dist
      - if: matrix.system == 'linux-amd64'
        run: scripts/dist-library "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - if: matrix.system != 'linux-amd64'
        run: rm target/dist/*-jars.*
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: target/dist
          if-no-files-found: error

  publish:
    needs: [checks, build]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          PRERELEASE: ${{ contains(github.ref_name, '-') }}
        run: |
          sha256sum --check ./*.sha256
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes "--prerelease=$PRERELEASE" ./reins-*
