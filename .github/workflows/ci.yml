name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test-and-package:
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
          key: build-${{ github.sha }}
          restore-keys: build-
      - run: bash .ci/run
      - run: ./dev package && ./dev vscode --package-only
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: |
            build/packages/
            editors/vscode/headwater.vsix
