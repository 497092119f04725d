# Compiles the proof checker for the tests. It needs Rust 1.84, and Debian 12's rustc is 1.63.
name: amk-rust
channels:
  - conda-forge
  - nodefaults
dependencies:
  - rust>=1.84
