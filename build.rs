fn main() {
    // These are compiled in, and Cargo does not notice a file added to either.
    println!("cargo:rerun-if-changed=migrations");
    println!("cargo:rerun-if-changed=static");
}
