//! Starts a `.yarnproject`.

use std::path::Path;

use yarnspool_runtime::Locale;

use crate::project::{FileError, create_file};

/// A project file that takes every script in its folder and below.
#[derive(Clone, Debug)]
pub struct NewProject {
    base_language: Locale,
    is_for_unity: bool,
}

impl NewProject {
    /// A project whose scripts are written in `base_language`.
    pub fn new(base_language: Locale) -> Self {
        Self { base_language, is_for_unity: false }
    }

    /// Whether to leave out the folders whose names end in `~`, which Unity hides.
    #[must_use]
    pub fn for_unity(self, is_for_unity: bool) -> Self {
        Self { is_for_unity, ..self }
    }

    /// Writes the file.
    ///
    /// # Errors
    /// If there is a file at `path` already, or it cannot be written.
    pub fn create(&self, path: &Path) -> Result<(), FileError> {
        let excluded = if self.is_for_unity { r#""**/*~/*""# } else { "" };
        let language = &self.base_language;
        let text = format!(
            r#"{{
  "projectFileVersion": 4,
  "sourceFiles": ["**/*.yarn"],
  "excludeFiles": [{excluded}],
  "localisation": {{}},
  "baseLanguage": "{language}",
  "compilerOptions": {{ "diagnosticsSeverity": {{}} }}
}}
"#
        );
        create_file(path, text.as_bytes())
    }
}
