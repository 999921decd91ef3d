name: Release

# Builds one tarball for all platforms. A tag also attaches it to a draft release; publishing to npm is done by hand.
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  prebuild:
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x64, runner: ubuntu-24.04 }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm }
          - { platform: darwin-arm64, runner: macos-15 }
          - { platform: darwin-x64, runner: macos-15-intel }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - uses: mamba-org/setup-micromamba@v2
      - name: Build the release binaries, and test the package that holds them
        run: npm run test:package
      - run: npx tsx scripts/release/assemble.ts archive release
      - uses: actions/upload-artifact@v4
        with:
          name: prebuild-${{ matrix.platform }}
          path: release/${{ matrix.platform }}.tar

  pack:
    needs: prebuild
    runs-on: ubuntu-24.04
    permissions:
      contents: write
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
      - run: npx tsx scripts/release/assemble.ts pack release
      - uses: actions/upload-artifact@v4
        with:
          name: package
          path: release/pdf-pincer-*.tgz
      - if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" release/pdf-pincer-*.tgz --draft --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
