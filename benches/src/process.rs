//! Runs release builds as whole processes.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use crate::bench::{Amount, Work};

static SPOOL: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    assert!(
        cargo
            .args(["build", "--quiet", "--release", "-p", "yarnspool-cli"])
            .status()
            .unwrap()
            .success()
    );
    binary("spool")
});

/// A benchmark runs from the `deps` folder, beside which the binaries are.
pub fn binary(name: &str) -> PathBuf {
    let own = std::env::current_exe().unwrap();
    own.ancestors().nth(2).unwrap().join(name).with_extension(std::env::consts::EXE_EXTENSION)
}

/// The `spool` command with these arguments. The first call builds it.
pub fn spool(arguments: &[&dyn AsRef<OsStr>]) -> Command {
    let mut command = Command::new(&*SPOOL);
    command.args(arguments.iter().map(|it| it.as_ref()));
    command
}

/// Runs `command`, which must succeed, with no input and its output thrown away.
pub fn run(command: &mut Command) {
    let status = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status();
    assert!(status.unwrap().success(), "{command:?} failed");
}

/// Runs `command`, and measures the most memory that it used.
pub fn peak_memory(command: &Command) -> Amount {
    let mut measured = Command::new(binary("peak-memory"));
    let output = measured.arg(command.get_program()).args(command.get_args()).output().unwrap();
    Amount::Bytes(str::from_utf8(&output.stdout).unwrap().trim().parse().unwrap())
}

/// Running `command` as one side of a ratio.
pub fn work(name: &str, mut command: Command) -> Work<'_> {
    Work::new(name, 1, move || run(&mut command))
}
