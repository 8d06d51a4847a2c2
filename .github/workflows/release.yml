# Checked by actionlint. It has not run on GitHub yet, so it only drafts the release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-24.04-arm
    timeout-minutes: 90
    env:
      TAG: ${{ github.ref_name }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Build the wheel, which must have the tag's version
        run: |
          python3 -m venv .venv
          .venv/bin/pip wheel --no-deps --wheel-dir dist .
          test -f "dist/tabletop_companion-${TAG#v}-py3-none-any.whl"
      - name: Download Raspberry Pi OS Lite
        run: >
          curl --fail --location --output "$RUNNER_TEMP/base.img.xz"
          https://downloads.raspberrypi.com/raspios_lite_arm64_latest
      - name: Build the card image and its manifest
        run: >
          make image BASE="$RUNNER_TEMP/base.img.xz"
          IMAGE_URL="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$TAG/tabletop-companion.img.xz"
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: >
          gh release create "$TAG" --draft --verify-tag --title "$TAG" --notes-file CHANGELOG.md
          dist/*.whl dist/*.img.xz dist/*.rpi-imager-manifest
