//! Compiles a folder with the `yarnspinner` crate, so that it can be timed as a whole process.

fn main() {
    let folder = std::env::args_os().nth(1).expect("a folder of scripts");
    // As with `spool`, the time to free the result is no part of the job.
    std::mem::forget(yarnspool_benches::peer::compile(folder.as_ref()));
}
