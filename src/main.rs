/// Compressing a full hall's pages fragments glibc's heap until it takes a gigabyte.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    nextboard::run()
}
