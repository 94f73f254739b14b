//! Runs every suite under criterion or, with `--ratios`, against its targets.

use std::process::ExitCode;

use yarnspool_benches::{Bench, SUITES};

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let named = arguments.iter().filter_map(|it| it.split('/').next());
    let named: Vec<_> = named.filter(|it| SUITES.iter().any(|(name, _)| name == it)).collect();
    let has_ratios = arguments.iter().any(|it| it == "--ratios");
    if has_ratios && named.len() != arguments.iter().filter(|it| !it.starts_with("--")).count() {
        eprintln!("The suites are {:?}.", SUITES.iter().map(|(name, _)| name).collect::<Vec<_>>());
        return ExitCode::from(2);
    }

    let mut bench = if has_ratios { Bench::ratios() } else { Bench::criterion() };
    for (name, run) in SUITES.iter().filter(|(name, _)| named.is_empty() || named.contains(name)) {
        bench.suite(name, *run);
    }
    bench.finish()
}
