name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu, link: +crt-static }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, link: +crt-static }
          - { os: macos-15, target: aarch64-apple-darwin, link: -crt-static }
          - { os: macos-15-intel, target: x86_64-apple-darwin, link: -crt-static }
          - { os: windows-2025, target: x86_64-pc-windows-msvc, link: +crt-static }
    runs-on: ${{ matrix.os }}
    env:
      CARGO_BUILD_TARGET: ${{ matrix.target }}
      # The C runtime is linked in where it can be, so that the program needs nothing installed.
      RUSTFLAGS: -C target-feature=${{ matrix.link }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup default stable
      - run: cargo install --locked --path . --root installed
      - name: Run a tournament with it
        run: .ci/smoke installed/bin/nextboard
      - name: Pack it with its licences
        run: |
          name=nextboard-$CARGO_BUILD_TARGET
          mkdir "$name" packed
          cp -R installed/bin/* README.md CONTRIBUTING.md LICENSE-* docs deploy "$name"
          scripts/licence-notices >"$name/THIRD-PARTY-NOTICES.txt"
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "packed/$name.zip" "$name"
          else
            tar -czf "packed/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: packed/*

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: sha256sum nextboard-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes nextboard-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
