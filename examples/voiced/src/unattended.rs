//! The game loop for a test: it always takes the first option, and prints whatever appears.

use std::io::{self, Write};
use std::thread;
use std::time::Duration;

use yarnspool_runtime::AssetCache;
use yarnspool_runtime::present::{LinePresenter, Runner};

use crate::{Result, scene};

const FRAME: Duration = Duration::from_millis(50);
const REST: Duration = Duration::from_millis(1);

pub fn play(runner: &mut Runner, cache: &AssetCache) -> Result<()> {
    let mut printed = scene::parts(runner);
    while runner.is_running() {
        runner.update(FRAME)?;
        // The game's clock stands still during a load, so a slow disk gives the same transcript.
        thread::sleep(REST);
        while cache.is_busy() {
            thread::sleep(REST);
        }

        if scene::is_typing(runner) {
            continue;
        }
        let parts = scene::parts(runner);
        for (part, _) in parts.iter().zip(&printed).filter(|(new, old)| new != old) {
            part.lines().try_for_each(|row| writeln!(io::stdout(), "{row}"))?;
        }
        printed = parts;

        if runner.options().is_some() {
            runner.choose(0)?;
        } else if runner.presenter().and_then(LinePresenter::line).is_some() {
            runner.next_line();
        }
    }
    Ok(())
}
