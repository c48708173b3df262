name: Test and package

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    # Debian has Firefox ESR as a plain package, and a .deb built here runs on later systems too.
    container:
      image: rust:1.95-bookworm
      # The test of the real clients makes a network namespace.
      options: --shm-size 2g --cap-add SYS_ADMIN --cap-add NET_ADMIN
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: rustup component add clippy rustfmt
      - run: .ci/run
      - run: scripts/package deb mcpb
        env: &signing
          # Only a release carries the signed extension.
          WEB_EXT_API_KEY: ${{ github.ref_type == 'tag' && secrets.WEB_EXT_API_KEY || '' }}
          WEB_EXT_API_SECRET: ${{ github.ref_type == 'tag' && secrets.WEB_EXT_API_SECRET || '' }}
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: target/packages/

  desktop:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: macos-latest, installer: dmg }
          - { os: macos-15-intel, installer: dmg }
          - { os: windows-latest, installer: nsis }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: rustup toolchain install 1.95 --profile minimal
      - run: cargo test --workspace --locked --lib --bins
      - run: scripts/package ${{ matrix.installer }} mcpb
        env: *signing
      - if: runner.os == 'macOS'
        run: test -d /Applications/Firefox.app || brew install --cask firefox
      - name: Install, start the app, run the demo, upgrade and uninstall
        run: scripts/check-desktop
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/packages/
