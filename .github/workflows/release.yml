# Checked by actionlint. It has not run on GitHub yet, so it only drafts the release.
name: Release

on:
  workflow_dispatch:
    inputs:
      tag:
        description: The tag to release, such as v1.2.3
        required: true
      base_url:
        description: The address of one dated Raspberry Pi OS Lite (64-bit) .img.xz
        required: true
      base_sha256:
        description: Its SHA-256, from Raspberry Pi's download page
        required: true

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-24.04-arm
    timeout-minutes: 90
    env:
      TAG: ${{ inputs.tag }}
      BASE_URL: ${{ inputs.base_url }}
      BASE_SHA256: ${{ inputs.base_sha256 }}
    steps:
      - uses: actions/checkout@v4
        with:
          ref: refs/tags/${{ inputs.tag }}
          persist-credentials: false
      - name: Build the wheel, which must have the tag's version
        run: |
          python3 -m venv .venv
          .venv/bin/pip wheel --no-deps --wheel-dir dist .
          test -f "dist/tabletop_companion-${TAG#v}-py3-none-any.whl"
      - name: Download Raspberry Pi OS Lite
        run: curl --fail --location --output "$RUNNER_TEMP/base.img.xz" --url "$BASE_URL"
      - name: Check it
        run: |
          read -r sum _ <<< "$BASE_SHA256"
          echo "$sum  $RUNNER_TEMP/base.img.xz" | sha256sum --check --strict
      - name: Build the card image and its manifest
        run: >
          make image BASE="$RUNNER_TEMP/base.img.xz"
          IMAGE_URL="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$TAG/tabletop-companion.img.xz"
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          printf 'Built on %s (SHA-256 %s).\n\n' "$BASE_URL" "$BASE_SHA256" | cat - CHANGELOG.md > notes.md
          gh release create "$TAG" --draft --verify-tag --title "$TAG" --notes-file notes.md \
            dist/*.whl dist/*.img.xz dist/*.rpi-imager-manifest
