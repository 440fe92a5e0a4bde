#!/usr/bin/env bash
# Runs the tests on Linux through the path that macOS takes, with clang and libc++ in place of GCC.
# Its arguments go to `cargo test`. On Debian it needs clang, libc++-dev, libc++abi-dev and libclang-rt-dev.
set -euo pipefail
cd "$(dirname "$0")/.."

# The build cache knows a compiler by its date, so a wrapper is written only once.
wrappers=$PWD/target/as-macos
mkdir -p "$wrappers"
for pair in 'gcc:clang' 'g++:clang++ -stdlib=libc++'; do
    wrapper=$wrappers/${pair%%:*}
    [[ -x $wrapper ]] || printf '#!/bin/sh\nexec %s -DSTRESS_AS_MACOS "$@"\n' "${pair#*:}" >"$wrapper"
    chmod +x "$wrapper"
done
PATH=$wrappers:$PATH cargo test --workspace --locked --no-fail-fast --features as-macos "$@"
