//! The threads that the compiler works on.

use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Room for the deepest nesting allowed, in an unoptimised build script. Only what is used is
/// ever paged in.
const STACK_BYTES: usize = 64 << 20;

static POOL: LazyLock<Option<ThreadPool>> =
    LazyLock::new(|| ThreadPoolBuilder::new().stack_size(STACK_BYTES).build().ok());

/// Runs `work`, and any parallel iterators in it, on threads with a large stack. Where there are
/// no threads to be had, it runs here.
pub(crate) fn run<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    match &*POOL {
        Some(pool) => pool.install(work),
        None => work(),
    }
}
