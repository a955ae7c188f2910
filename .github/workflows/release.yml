# A tag such as v0.2.0 becomes a release with a static binary for each architecture.
name: release

on:
  push:
    tags: ["v*"]
  # Builds the binaries as artifacts, and publishes nothing.
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Build a static binary, and grade with it
        run: .ci/static
        env:
          JUDGE_TEST_ALL: "1"
      - name: Name it, and check its version against the tag
        run: |
          version=$(target/static/judge --version)
          if [ "$GITHUB_REF_TYPE" = tag ] && [ "$version" != "judge ${GITHUB_REF_NAME#v}" ]; then
            echo "The tag is $GITHUB_REF_NAME, but Cargo.toml says $version" >&2
            exit 1
          fi
          install -D target/static/judge "dist/judge-$(uname -m)-linux"
      - uses: actions/upload-artifact@v6
        with:
          name: judge-${{ matrix.runner }}
          path: dist

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - name: Publish the binaries and their checksums
        working-directory: dist
        run: |
          sha256sum judge-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" judge-* SHA256SUMS --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
