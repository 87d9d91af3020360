name: Release

on:
  push:
    tags: ["v*"]

permissions: {}

jobs:
  release:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    permissions:
      contents: write # To create the release.
    steps:
      - uses: actions/checkout@11bd71901bbe5b1630ceea73d27597364c9af683 # v4.2.2
        with:
          persist-credentials: false
      - name: Check that the tag is the program's version
        run: grep -F "project(docent VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - name: Build the packages
        run: PATH=$PATH:$CONDA/bin ./dev package
      - name: Install each one, and review a change with it
        run: |
          sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0
          tests/deploy/check_install.sh tarball conda
      - name: Publish
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes build/package/*
        env:
          GH_TOKEN: ${{ github.token }}
