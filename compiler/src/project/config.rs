//! The settings in a `.yarnproject`.

use jsonc_parser::ast::{Object, Value};
use jsonc_parser::common::{Range, Ranged};
use rustc_hash::FxHashMap;
use yarnspool_runtime::Locale;

use super::globs::Pattern;
use super::json::{JsonReader, elements, field};
use crate::report::{Code, Finding, Severity};
use crate::source::{FileId, Location};

const NEWEST_VERSION: u32 = 4;

pub(crate) struct Config {
    pub language_version: u32,
    pub source_files: Vec<Pattern>,
    pub exclude_files: Vec<Pattern>,
    pub definitions: Vec<(Pattern, Location)>,
    /// The base language first.
    pub locales: Vec<LocaleConfig>,
    /// `spool.assetRoot`, from the project's folder.
    pub asset_root: Option<String>,
    /// `None` turns a diagnostic off.
    pub severities: FxHashMap<Code, Option<Severity>>,
}

pub(crate) struct LocaleConfig {
    pub locale: Locale,
    /// The translation sheet, from the project's folder.
    pub strings: Option<(String, Location)>,
    /// The folder of voice clips and the like, from the project's folder.
    pub assets: Option<String>,
}

/// The settings for loose scripts.
impl Default for Config {
    fn default() -> Self {
        let english = Locale::parse("en").expect("a valid tag");
        Self {
            language_version: NEWEST_VERSION,
            source_files: Pattern::parse("**/*.yarn").into_iter().collect(),
            exclude_files: Vec::new(),
            definitions: Vec::new(),
            locales: vec![LocaleConfig { locale: english, strings: None, assets: None }],
            asset_root: None,
            severities: FxHashMap::default(),
        }
    }
}

impl Config {
    /// Gives `None` if too little can be read to go on with.
    pub(super) fn read(file: FileId, text: &str, findings: &mut Vec<Finding>) -> Option<Self> {
        let json = &mut JsonReader { file, code: Code::InvalidProject, findings };
        if text.trim_start().starts_with("title:") {
            let help = "Rename it to end in `.yarn`, which keeps its declarations, and make a new project file with `spool create-proj NAME`.";
            json.report(
                &Range::new(0, 0),
                "This is a project file of the old kind, which was a script and not JSON".into(),
                help,
            );
            return None;
        }
        let root = json.parse(text)?;
        let mut config = Self { language_version: version(json, &root)?, ..Self::default() };

        if field(&root, "sourceFiles").is_some() {
            config.source_files =
                patterns(json, &root, "sourceFiles").map(|(pattern, _)| pattern).collect();
        }
        config.exclude_files =
            patterns(json, &root, "excludeFiles").map(|(pattern, _)| pattern).collect();
        config.definitions = patterns(json, &root, "definitions").collect();
        config.read_locales(json, &root);
        config.read_severities(json, &root);
        let ours = field(&root, "spool").and_then(|it| json.object(it));
        let asset_root = ours.and_then(|it| field(it, "assetRoot")).and_then(|it| json.string(it));
        config.asset_root = asset_root.map(|it| it.replace('\\', "/"));
        Some(config)
    }

    pub fn base_locale(&self) -> &Locale {
        &self.locales[0].locale
    }

    fn read_locales(&mut self, json: &mut JsonReader<'_>, root: &Object<'_>) {
        let base = json.required(
            root,
            "baseLanguage",
            "Add the language of the scripts, as in `\"baseLanguage\": \"en\"`.",
        );
        if let Some(base) =
            base.and_then(|value| json.string(value).and_then(|code| locale(json, code, value)))
        {
            self.locales[0].locale = base;
        }
        if let Some(misspelt) =
            field(root, "localization").filter(|_| field(root, "localisation").is_none())
        {
            json.report(
                misspelt,
                "These locales would be ignored".into(),
                "Spell the key `localisation`, with an s.",
            );
        }

        let entries = field(root, "localisation").and_then(|it| json.object(it));
        let mut seen = rustc_hash::FxHashSet::default();
        for entry in entries.iter().flat_map(|it| &it.properties) {
            let (Some(locale), Some(paths)) =
                (locale(json, entry.name.as_str(), &entry.name), json.object(&entry.value))
            else {
                continue;
            };
            if !seen.insert(locale.clone()) {
                json.report(
                    &entry.name,
                    format!("`{locale}` is listed twice"),
                    "Keep one entry for each locale.",
                );
                continue;
            }
            let strings = field(paths, "strings")
                .and_then(|it| Some((json.string(it)?.replace('\\', "/"), json.location(it))));
            let strings = strings.filter(|(path, _)| !path.is_empty());
            let assets = field(paths, "assets")
                .and_then(|it| json.string(it))
                .map(|it| it.replace('\\', "/"));
            let entry =
                LocaleConfig { locale, strings, assets: assets.filter(|it| !it.is_empty()) };
            if entry.locale == *self.base_locale() {
                self.locales[0] = entry;
            } else {
                self.locales.push(entry);
            }
        }
    }

    fn read_severities(&mut self, json: &mut JsonReader<'_>, root: &Object<'_>) {
        let options = field(root, "compilerOptions").and_then(|it| json.object(it));
        let overrides =
            options.and_then(|it| field(it, "diagnosticsSeverity")).and_then(|it| json.object(it));
        for entry in overrides.iter().flat_map(|it| &it.properties) {
            let severity = match json.string(&entry.value).map(str::to_lowercase).as_deref() {
                None => continue,
                Some("none") => None,
                Some("info") => Some(Severity::Info),
                Some("warning") => Some(Severity::Warning),
                Some("error") => Some(Severity::Error),
                Some(_) => {
                    json.report(
                        &entry.value,
                        "This is not a severity".into(),
                        "Use `None`, `Info`, `Warning` or `Error`.",
                    );
                    continue;
                }
            };
            // Editors have codes of their own, which projects may also list.
            let code = Code::ALL
                .iter()
                .find(|code| code.as_str().eq_ignore_ascii_case(entry.name.as_str()));
            self.severities.extend(code.map(|&code| (code, severity)));
        }
    }
}

fn version(json: &mut JsonReader<'_>, root: &Object<'_>) -> Option<u32> {
    let value: &Value<'_> =
        json.required(root, "projectFileVersion", "Add `\"projectFileVersion\": 4`.")?;
    let version = json.whole_number(value)?;
    if version > NEWEST_VERSION {
        let message = format!(
            "This project file is version {version}, but the newest readable is {NEWEST_VERSION}"
        );
        json.report(value, message, "Update Yarnspool.");
        return None;
    }
    Some(version)
}

fn locale(json: &mut JsonReader<'_>, code: &str, place: &impl Ranged) -> Option<Locale> {
    Locale::parse(code)
        .inspect_err(|error| json.report(place, error.to_string(), "Use a BCP 47 language tag."))
        .ok()
}

fn patterns<'j>(
    json: &'j mut JsonReader<'_>,
    root: &'j Object<'_>,
    key: &str,
) -> impl Iterator<Item = (Pattern, Location)> {
    // Only an editor knows its workspace, so other tools pass over these.
    let values = elements(field(root, key)).iter();
    values.filter_map(move |value| {
        let text =
            json.string(value).filter(|it| !it.is_empty() && !it.contains("${workspaceRoot}"))?;
        let pattern = Pattern::parse(text);
        if pattern.is_none() {
            json.report(
                value,
                "`..` can only be at the start of a pattern".into(),
                "Write the path without going down and up again.",
            );
        }
        Some((pattern?, json.location(value)))
    })
}
