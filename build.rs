fn main() {
    // These are compiled in, and Cargo does not notice a file added to either.
    println!("cargo:rerun-if-changed=migrations");
    println!("cargo:rerun-if-changed=static");

    // Queries are checked against .sqlx/, whatever DATABASE_URL the shell of whoever installs it has.
    println!("cargo:rerun-if-env-changed=SQLX_OFFLINE");
    if std::env::var_os("SQLX_OFFLINE").is_none() {
        println!("cargo:rustc-env=SQLX_OFFLINE=true");
    }
}
