//! The tests under an ICPC package's `data/`, each with the arguments that its validators get.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use stress_locale::tr;

use super::IcpcFolder;
use super::settings::WordList;
use crate::Error;
use crate::load::package::files::{fault_in, files_under};

/// A group's settings, by the legacy name and the new one.
const GROUP_FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];

pub(super) struct IcpcTest {
    pub(super) input: PathBuf,
    pub(super) input_arguments: ValidatorArguments,
    pub(super) output_arguments: ValidatorArguments,
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(untagged, expecting = "a validator's arguments must be a string, a list, or a map from names to those")]
pub(super) enum ValidatorArguments {
    ForAll(WordList),
    ForOne {
        name: String,
        #[serde(default)]
        flags: WordList,
    },
    ByName(BTreeMap<String, WordList>),
}

impl ValidatorArguments {
    /// The default output validator has no path, and takes the flags under any name.
    pub(super) fn of(&self, validator: Option<&Path>) -> Vec<String> {
        let is_meant =
            |name: &str| validator.is_none_or(|it| [it.file_name(), it.file_stem()].contains(&Some(name.as_ref())));
        let words = match self {
            Self::ForAll(words) => Some(words),
            Self::ForOne { name, flags } => is_meant(name).then_some(flags),
            Self::ByName(map) => map.iter().find_map(|(name, words)| is_meant(name).then_some(words)),
        };
        words.map(|words| words.0.clone()).unwrap_or_default()
    }
}

/// What a group or a test sets. It inherits the rest from the folders above it.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct GroupSettings {
    #[serde(alias = "input_validator_flags")]
    input_validator_args: Option<ValidatorArguments>,
    #[serde(alias = "output_validator_flags")]
    output_validator_args: Option<ValidatorArguments>,
    args: WordList,
}

impl IcpcFolder<'_> {
    /// The tests at any depth under `data/NAME`.
    pub(super) fn tests(&self, name: &str) -> Result<Vec<IcpcTest>, Error> {
        let data = self.path.join("data");
        let inputs =
            files_under(&data.join(name))?.into_iter().filter(|it| it.extension().is_some_and(|end| end == "in"));
        let (mut known, mut tests) = (BTreeMap::<PathBuf, GroupSettings>::new(), Vec::new());
        for input in inputs {
            if input.with_extension("files").exists() {
                return Err(fault_in(&input, tr("tests that come with files of their own (.files) are not supported")));
            }
            let groups = input.ancestors().skip(1).take_while(|folder| folder.starts_with(&data));
            let group_files = groups.flat_map(|folder| GROUP_FILES.map(|name| folder.join(name)));
            let (mut for_input, mut for_output) = (None, None);
            for file in [input.with_extension("yaml")].into_iter().chain(group_files) {
                let own = known.get(&file).cloned().map_or_else(|| self.settings.read_yaml(&file), Ok)?;
                if !own.args.0.is_empty() {
                    return Err(fault_in(&file, tr("arguments for the submission (args) are not supported")));
                }
                known.insert(file, own.clone());
                for_input = for_input.or(own.input_validator_args);
                for_output = for_output.or(own.output_validator_args);
            }
            let [input_arguments, output_arguments] =
                [for_input, for_output].map(|it| it.unwrap_or(ValidatorArguments::ForAll(WordList::default())));
            tests.push(IcpcTest { input, input_arguments, output_arguments });
        }
        Ok(tests)
    }
}
