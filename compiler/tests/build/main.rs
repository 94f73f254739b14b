//! What a build script writes, and what it tells Cargo.

mod directives;
mod names;
mod signatures;

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
use yarnspool_compiler::build::{Build, BuildError};

/// A folder with a story in it, and `out` for the build's output.
struct Package(TempDir);

impl Package {
    fn with(files: &[(&str, &str)]) -> Self {
        let package = Self(TempDir::new().unwrap());
        for (name, text) in files {
            fs::create_dir_all(package.path(name).parent().unwrap()).unwrap();
            fs::write(package.path(name), text).unwrap();
        }
        package
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn story(&self, input: &str) -> Build {
        Build::new(self.path(input))
    }

    /// The directives, with paths from the package's folder.
    fn run(&self, build: Build) -> Result<Vec<String>, BuildError> {
        let directives = build.write_to(&self.path("out"))?.to_string();
        let root = self.0.path().display().to_string().replace('\\', "/");
        let short = directives.replace('\\', "/").replace(&format!("{root}/"), "");
        Ok(short.lines().map(|it| it.strip_prefix("cargo::").unwrap().to_owned()).collect())
    }
}

fn node(title: &str, body: &str) -> String {
    format!("title: {title}\n---\n{body}\n===\n")
}
