fn main() {
    // The compiler notices edits to embedded files, but not new ones.
    println!("cargo::rerun-if-changed=../../../extension");
}
