name: Release

# Builds each platform on its own kind of machine, joins them in one tarball, and tries that tarball on every kind.
# A tag also attaches it to a draft release; publishing to npm is done by hand.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux-x64-glibc:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v2
      - name: Build the release binaries, and test the package that holds them
        run: npm run test:package
      - run: npm run release archive release
      - uses: actions/upload-artifact@v4
        with:
          name: prebuild-linux-x64-glibc
          path: release/*.tar

  sources:
    runs-on: ubuntu-24.04
    container: node:24-bookworm
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: npm ci --ignore-scripts
      - run: npm run release sources sources
      - uses: actions/upload-artifact@v4
        with:
          name: sources
          path: sources

  prebuild:
    needs: sources
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x64-musl, runner: ubuntu-24.04 }
          - { platform: linux-arm64-glibc, runner: ubuntu-24.04-arm }
          - { platform: linux-arm64-musl, runner: ubuntu-24.04-arm }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: darwin-x64, runner: macos-15-intel }
          - { platform: win32-x64, runner: windows-2025 }
          - { platform: win32-arm64, runner: windows-11-arm }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - uses: mlugg/setup-zig@v2
        with:
          version: 0.15.2
      - if: contains(matrix.platform, 'x64')
        uses: ilammy/setup-nasm@v1
      - uses: actions/download-artifact@v4
        with:
          name: sources
          path: sources
      - run: npm ci --ignore-scripts
      - run: npm run release build release ${{ matrix.platform }} sources
      - uses: actions/upload-artifact@v4
        with:
          name: prebuild-${{ matrix.platform }}
          path: release/*.tar

  pack:
    needs: [linux-x64-glibc, prebuild]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - uses: actions/download-artifact@v4
        with:
          pattern: prebuild-*
          merge-multiple: true
          path: release
      - run: npm ci --ignore-scripts
      - run: npm run release pack release
      - uses: actions/upload-artifact@v4
        with:
          name: package
          path: release/pdf-pincer-*.tgz

  try:
    needs: pack
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 15
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04 }
          - { runner: ubuntu-24.04-arm }
          - { runner: ubuntu-24.04, image: "node:24-alpine" }
          - { runner: ubuntu-24.04-arm, image: "node:24-alpine" }
          - { runner: macos-15 }
          - { runner: macos-15-intel }
          - { runner: windows-2025 }
          - { runner: windows-11-arm }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - uses: actions/download-artifact@v4
        with:
          name: package
          path: release
      - if: ${{ !matrix.image }}
        run: npm ci --ignore-scripts && npm run release try release
      # Actions themselves cannot run in an Alpine container on Arm.
      - if: matrix.image
        run: >-
          docker run --rm --init --volume "$PWD:/checkout" --workdir /checkout ${{ matrix.image }}
          sh -c "npm ci --ignore-scripts && npm run release try release"

  draft:
    if: github.ref_type == 'tag'
    needs: try
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: package
          path: release
      - run: gh release create "$GITHUB_REF_NAME" release/pdf-pincer-*.tgz --draft --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
