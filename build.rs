//! Compiles the snapshot library, and rebuilds the binary when a file that it embeds is added, changed or removed.

use std::path::PathBuf;
use std::{env, fs};

const LIBRARY: &str = "src/sandbox/snapshot/library";

fn main() {
    for folder in ["problems", "testcases", "src/lang/defs", "src/author/scaffold/programs", LIBRARY] {
        println!("cargo::rerun-if-changed={folder}");
    }
    let output = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it")).join("snapshot.so");
    let target_is = |key: &str, value: &str| env::var(format!("CARGO_CFG_TARGET_{key}")).is_ok_and(|it| it == value);
    if !target_is("OS", "linux") || !target_is("ARCH", "x86_64") {
        return fs::write(output, []).expect("OUT_DIR can be written");
    }
    // It is linked to no C library, so that it loads beside any version of one.
    let flags = "-D_GNU_SOURCE -U_FORTIFY_SOURCE -std=gnu11 -O2 -Wall -Wextra -shared -fPIC -nostdlib -ffreestanding \
        -fno-stack-protector -fvisibility=hidden -Wl,-z,now,-z,noexecstack -s -o";
    let sources = ["snapshot.c", "threads.c", "descriptors.c", "system.c"].map(|file| format!("{LIBRARY}/{file}"));
    let mut compiler = std::process::Command::new(cc::Build::new().get_compiler().path());
    let status = compiler.args(flags.split_whitespace()).arg(output).args(sources).status();
    assert!(status.is_ok_and(|status| status.success()), "cannot compile {LIBRARY}: set CC to a C compiler");
}
