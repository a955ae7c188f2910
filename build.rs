//! Rebuilds the binary when a file that it embeds is added, changed or removed.

fn main() {
    for folder in ["problems", "testcases", "src/lang/defs", "src/author/scaffold/programs"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
