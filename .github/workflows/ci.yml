name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  checks:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      # Fixed, since warnings are denied and a new release of Rust may bring new ones.
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt --no-self-update
      - run: .ci/run

  oldest-rust:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      # The `rust-version` in Cargo.toml.
      RUSTUP_TOOLCHAIN: "1.89"
    steps:
      - uses: actions/checkout@v5
      # xtask's tests format and lint a new day.
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt --no-self-update
      - run: cargo test --locked --workspace

  fuzz:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      RUSTUP_TOOLCHAIN: stable
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - run: cargo install --locked cargo-fuzz
      # cargo-fuzz has no --locked, so this checks the lockfile for it.
      - run: cargo fetch --locked --manifest-path xtask/fuzz/Cargo.toml
      - name: Fuzz each target for a minute
        working-directory: xtask
        run: |
          targets=$(cargo fuzz list)
          for target in $targets; do
            cargo fuzz run --sanitizer none "$target" -- -max_total_time=60 -len_control=0
          done
      - uses: actions/upload-artifact@v6
        if: failure()
        with:
          name: fuzz-failures
          path: xtask/fuzz/artifacts
