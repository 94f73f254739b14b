//! Compiles the script, its translations and its delivery data into one table.

use yarnspool_compiler::build::Build;

fn main() {
    Build::new("story/Fog.yarnproject").deny_warnings(true).run();
}
