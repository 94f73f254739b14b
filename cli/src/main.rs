//! The `spool` command line. Each subcommand is a thin shell over the libraries.

mod commands;
mod failure;
mod output;
mod play;
mod source;
mod watch;

use std::process::ExitCode;

use clap::Parser;

/// Compiling makes many short-lived buffers on several threads, which the system allocator is slow at.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Compile, check and play Yarn dialogue.
#[derive(Parser)]
#[command(name = "spool", version)]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    match Arguments::parse().command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
