//! Runs a command and prints its peak memory in bytes. A child's peak is never reported as less than
//! its parent's, so the parent must be a small process such as this.

use std::process::{Command, Stdio};

use wait4::Wait4;

#[allow(clippy::zombie_processes, reason = "`wait4` waits")]
fn main() {
    let mut arguments = std::env::args_os().skip(1);
    let mut command = Command::new(arguments.next().unwrap());
    let usage = command.args(arguments).stdout(Stdio::null()).spawn().unwrap().wait4().unwrap();
    assert!(usage.status.success());
    println!("{}", usage.rusage.maxrss);
}
