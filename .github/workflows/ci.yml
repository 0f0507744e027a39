# Runs .ci/run, and takes the release's tarball to the systems that a Linux x64 machine can only emulate or link for.
name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
    inputs:
      checks:
        description: The argument of .ci/run
        type: choice
        options: [usual, slow, full]

permissions:
  contents: read

concurrency:
  group: ${{ github.event_name }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    runs-on: ubuntu-24.04
    container:
      # .ci/run installs Debian's packages, and Ubuntu has its browsers only as snaps.
      image: node:20-bookworm
      options: --init --shm-size 1g
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      # The container's user does not own the checkout, which the suite `install` reads through git.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run "$CHECKS"
        env:
          CHECKS: ${{ inputs.checks || 'usual' }}

  tarball:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: npm ci --ignore-scripts
      - run: npm run toolchain
      - run: npm run release
      - uses: actions/upload-artifact@v4
        with:
          name: tarball
          path: build/release/*.tgz
          if-no-files-found: error

  host:
    needs: tarball
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, macos-15-intel, windows-2025, ubuntu-24.04-arm]
        node: [20, 26]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
      - uses: actions/download-artifact@v5
        with:
          name: tarball
          path: build/release
      # Nothing is built here, so the only addon within reach is the tarball's.
      - run: npm ci --ignore-scripts
      - run: npm run test:suite host
