//! Runs release builds as whole processes.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use wait4::Wait4;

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

/// Runs `command`, which must succeed, and returns its peak memory in bytes.
#[allow(clippy::zombie_processes, reason = "`wait4` waits")]
pub fn run(command: &mut Command) -> u64 {
    let usage = command
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap()
        .wait4()
        .unwrap();
    assert!(usage.status.success(), "{command:?} failed");
    usage.rusage.maxrss
}
