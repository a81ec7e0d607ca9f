//! The flags that choose a game: `-v` and `--variants`.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use any_game::board_core::nearest_word;
use any_game::fairy::limits;
use any_game::{AnyRules, Definitions, RulesError};
use anyhow::{Context, Result, bail};

use crate::text_file;

#[derive(Debug, clap::Args)]
pub(crate) struct VariantArgs {
    /// The rule set and its options, or a definition; `heterodox variants` lists them
    /// [default: progressive, or the last section of --variants]
    #[arg(short, long, value_name = "STRING")]
    variant: Option<String>,
    /// Make each section of this variants.ini a name for -v
    #[arg(long, value_name = "FILE")]
    variants: Option<PathBuf>,
    /// It is read once, since it may be a pipe.
    #[arg(skip)]
    file: OnceLock<VariantsFile>,
}

impl VariantArgs {
    /// Whether `-v` is given.
    pub(crate) fn is_given(&self) -> bool {
        self.variant.is_some()
    }

    pub(crate) fn file(&self) -> Result<&VariantsFile> {
        if let Some(file) = self.file.get() {
            return Ok(file);
        }
        let file = self.variants.as_deref().map(VariantsFile::read).transpose()?;
        Ok(self.file.get_or_init(|| file.unwrap_or_default()))
    }

    /// The rules of `-v`. They are not read by clap, since a bad variant is bad input (1), and not
    /// wrong usage (2).
    pub(crate) fn choice(&self) -> Result<Option<AnyRules>> {
        let file = self.file()?;
        self.variant.as_deref().map(|text| file.rules(text)).transpose()
    }

    /// Those, or the default.
    pub(crate) fn rules(&self) -> Result<AnyRules> {
        let file = self.file()?;
        let last = file.definitions.sections().next_back().map(|section| section.name());
        self.variant.as_deref().or(last).map_or(Ok(AnyRules::default()), |text| file.rules(text))
    }
}

/// A file of definitions. The default has none.
#[derive(Clone, Debug, Default)]
pub(crate) struct VariantsFile {
    path: PathBuf,
    pub(crate) definitions: Definitions,
}

impl VariantsFile {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let text = text_file::read(path, limits::TEXT >> 20);
        let definitions = text.and_then(|text| Ok(Definitions::read(&text)?));
        let definitions = definitions.with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self { path: path.into(), definitions })
    }

    /// Reads a variant string, in which the file's names come first.
    pub(crate) fn rules(&self, text: &str) -> Result<AnyRules> {
        if let Some(rules) = self.definitions.get(text) {
            return rules.with_context(|| self.path.display().to_string());
        }
        let rules = text.parse();
        if let Err(RulesError::UnknownName { name, .. }) = &rules {
            let names = self.definitions.sections().map(|it| (it.name().to_lowercase(), it.name()));
            if Path::new(text).is_file() {
                bail!("unknown variant \"{name}\"; to read that file, give it as --variants");
            } else if let Some(nearest) = nearest_word(&name.to_lowercase(), names) {
                bail!("unknown variant \"{name}\"; did you mean {nearest}?");
            }
        }
        Ok(rules?)
    }
}
