//! The table of languages: the built-in one, with the system's and then the user's merged over it.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use serde::Deserialize;
use stress_locale::tr;
use stress_syntax::Language;

use crate::api::limits::Allowance;
use crate::{Error, decode_text, platform};

const BUILT_IN: &str = include_str!("../../languages.toml");
const THIS_SYSTEM: &str = if platform::IS_WINDOWS {
    include_str!("../../languages.windows.toml")
} else if platform::IS_MACOS {
    include_str!("../../languages.macos.toml")
} else {
    ""
};
const TABLE_VARIABLE: &str = "STRESS_LANGUAGES";

/// The languages that need more than "compile, then run".
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Family {
    C,
    #[serde(rename = "c++")]
    Cpp,
    Python,
    Java,
    JavaScript,
    Rust,
    Executable,
    #[default]
    Plain,
}

impl Family {
    pub(crate) fn is_c_or_cpp(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    /// The grammar that reads it, if there is one.
    pub(crate) fn syntax(self) -> Option<Language> {
        match self {
            Self::C => Some(Language::C),
            Self::Cpp => Some(Language::Cpp),
            Self::Python => Some(Language::Python),
            Self::Java => Some(Language::Java),
            Self::JavaScript => Some(Language::JavaScript),
            Self::Rust | Self::Executable | Self::Plain => None,
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct LanguageConfig {
    pub(crate) family: Family,
    pub(crate) extensions: Vec<String>,
    aliases: Vec<String>,
    /// The name that the compiler needs the source to have.
    pub(crate) file: Option<String>,
    pub(crate) compile: Vec<String>,
    /// Tried in order until one builds.
    pub(crate) standards: Vec<String>,
    /// LanguageConfig names that each stand for one standard.
    pinned: BTreeMap<String, String>,
    pub(crate) run: Vec<String>,
    pub(crate) env: BTreeMap<String, String>,
    pub(crate) warm: Option<bool>,
    /// The runtime enforces the memory limit, so its resident size, garbage and all, is not judged.
    pub(crate) caps_own_heap: bool,
    pub(crate) allowance: Allowance,
    install: Option<String>,
}

pub(crate) struct Languages(BTreeMap<String, LanguageConfig>);

impl Languages {
    pub(crate) fn load() -> Result<Self, Error> {
        let (path, is_named) = (table_file(), env::var_os(TABLE_VARIABLE).is_some());
        let bytes = match fs::read(&path) {
            Err(cause) if !is_named && cause.kind() != io::ErrorKind::IsADirectory => Vec::new(),
            read => read.map_err(Error::io(tr("read"), &path))?,
        };
        Self::with_overrides(&decode_text(&bytes)).map_err(|cause| Error::LanguageTable { path, cause })
    }

    pub(crate) fn with_overrides(overrides: &str) -> Result<Self, String> {
        let parse = |text| toml::from_str::<BTreeMap<String, toml::Table>>(text).map_err(|e| e.to_string());
        let mut tables = parse(BUILT_IN)?;
        for (name, keys) in parse(THIS_SYSTEM)?.into_iter().chain(parse(overrides)?) {
            tables.entry(name).or_default().extend(keys);
        }
        let checked = tables.into_iter().map(|(name, keys)| {
            let language: LanguageConfig = keys.try_into().map_err(|cause| format!("[{name}]: {cause}"))?;
            language.check().map_err(|key| tr!("[{name}] needs `{key}`"))?;
            Ok((name, language))
        });
        checked.collect::<Result<_, _>>().map(Self)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &LanguageConfig)> {
        self.0.iter().map(|(name, language)| (name.as_str(), language))
    }

    /// The language called `name`, or else the one that the file's extension suggests.
    pub(crate) fn choose(&self, name: Option<&str>, path: &Path) -> Result<LanguageConfig, Error> {
        let known = || self.0.keys().cloned().collect::<Vec<_>>().join(", ");
        match name {
            Some(name) => self
                .named(&name.to_lowercase())
                .ok_or_else(|| Error::UnknownLanguage { name: name.to_owned(), known: known() }),
            None => self.guess(path).ok_or_else(|| Error::UnknownExtension {
                path: path.to_owned(),
                known: known(),
                table: table_file(),
            }),
        }
    }

    pub(super) fn named(&self, wanted: &str) -> Option<LanguageConfig> {
        self.iter().find_map(|(name, language)| match language.pinned.get(wanted) {
            Some(standard) => Some(LanguageConfig { standards: vec![standard.clone()], ..language.clone() }),
            None => (name == wanted || language.aliases.iter().any(|alias| alias == wanted)).then(|| language.clone()),
        })
    }

    fn guess(&self, path: &Path) -> Option<LanguageConfig> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let by_extension = self.0.values().find(|language| language.extensions.contains(&extension));
        by_extension.cloned().or_else(|| self.named("executable").filter(|_| platform::is_executable(path)))
    }
}

/// The user's own table, which need not exist.
fn table_file() -> PathBuf {
    let usual = || dirs::config_dir().map(|folder| folder.join("stress/languages.toml")).unwrap_or_default();
    env::var_os(TABLE_VARIABLE).map_or_else(usual, PathBuf::from)
}

impl LanguageConfig {
    /// The absolute path of a compiler or runtime that `source` needs.
    pub(crate) fn locate(&self, tool: &OsStr, source: &Path) -> Result<PathBuf, Error> {
        platform::find_tool(tool).and_then(|path| std::path::absolute(path).ok()).ok_or_else(|| Error::MissingTool {
            path: source.to_owned(),
            tool: tool.to_string_lossy().into_owned(),
            install: self.install.clone().unwrap_or_else(|| "it".to_owned()),
        })
    }

    pub(crate) fn is_javascript(&self) -> bool {
        self.extensions.iter().any(|extension| extension == "js")
    }

    /// Names the key that is missing.
    fn check(&self) -> Result<(), &'static str> {
        let is_native = self.family.is_c_or_cpp();
        if self.run.is_empty() && self.family != Family::Executable {
            Err("run")
        } else if self.compile.is_empty() && (is_native || self.family == Family::Java) {
            Err("compile")
        } else if self.standards.is_empty() && is_native {
            Err("standards")
        } else {
            Ok(())
        }
    }
}
