//! Sets `cfg(jit)` where the JIT is wanted and has a back end, so that this condition is written
//! only once.

use std::env;

fn main() {
    let is = |name: &str, value: &str| env::var(name).is_ok_and(|it| it == value);
    let is_unix_arm = is("CARGO_CFG_TARGET_ARCH", "aarch64")
        && (is("CARGO_CFG_TARGET_OS", "linux") || is("CARGO_CFG_TARGET_OS", "macos"));
    let has_back_end = (is("CARGO_CFG_TARGET_ARCH", "x86_64") || is_unix_arm)
        && is("CARGO_CFG_TARGET_POINTER_WIDTH", "64");
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(jit, fuzzing)");
    if has_back_end && is("CARGO_FEATURE_COMPILED", "1") {
        println!("cargo::rustc-cfg=jit");
    }
}
