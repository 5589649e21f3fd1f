name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:stable # .ci/run takes Chromium from Debian.
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git zstd
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/headwater/ccache
            ~/.cache/headwater/tidy
          key: test-${{ github.sha }}
          restore-keys: test-
      - run: bash .ci/run
      - run: ./dev libcxx

  package:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/cache@v4
        with:
          path: ~/.cache/headwater/ccache
          key: package-${{ matrix.runner }}/${{ github.sha }}
          restore-keys: package-${{ matrix.runner }}/
      - run: ./dev test --cpp-only
      - run: ./dev package && ./dev vscode --package-only
      - run: mv editors/vscode/headwater.vsix "build/packages/headwater-$RUNNER_OS-$RUNNER_ARCH.vsix"
      - name: Run the wheel without the toolchain
        run: |
          rm -rf ~/.cache/headwater/toolchain-*
          python -m venv "$RUNNER_TEMP/venv"
          "$RUNNER_TEMP/venv/bin/pip" install build/packages/*.whl
          for sample in shop sqlmesh dataform; do "$RUNNER_TEMP/venv/bin/headwater" check "samples/$sample"; done
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ matrix.runner }}
          path: build/packages/

  release:
    if: github.ref_type == 'tag'
    needs: [test, package]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: packages
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" packages/* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
