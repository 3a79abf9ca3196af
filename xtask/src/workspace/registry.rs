//! The runner's list of days, and its manifest. Nothing is compiled to read or extend them, so that
//! is instant, and works while a day is broken.
//!
//! A day that `new` adds is an optional dependency, which a default feature of the same name turns
//! on. So `cargo run -p runner` links every day, and xtask can leave any of them out.

use crate::files;
use crate::workspace::{self, source};
use anyhow::{Context, Result};
use plaintext::name_of;
use solution::Puzzle;
use std::path::PathBuf;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table};

const MARKER: &str = "    // `cargo xtask new` adds days above this line.";

pub(crate) struct Registry {
    list_path: PathBuf,
    list: String,
    manifest_path: PathBuf,
    manifest: DocumentMut,
    pub(crate) entries: Vec<Entry>,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Entry {
    pub(crate) package: String,
    /// `None` if the day's `PUZZLE` is an expression that only the compiler can evaluate.
    pub(crate) puzzle: Option<Puzzle>,
}

impl Entry {
    /// The name of its crate in Rust source.
    pub(crate) fn library(&self) -> String {
        self.package.replace('-', "_")
    }

    /// Its line in the list, as `new` writes it.
    fn line(&self) -> String {
        format!("    Day::of::<{}::Day>(),", self.library())
    }
}

impl Registry {
    pub(crate) fn read() -> Result<Self> {
        let root = workspace::root()?;
        let list_path = files::under(&root, "crates/runner/src/registry.rs");
        let manifest_path = files::under(&root, "crates/runner/Cargo.toml");
        let list = files::read(&list_path)?;
        let manifest =
            files::read(&manifest_path)?.parse().with_context(|| name_of(&manifest_path))?;
        let entry = |library: String| {
            let package = library.replace('_', "-");
            Entry { puzzle: source::puzzle_of(&root.join("crates").join(&package)), package }
        };
        let entries = source::registered_crates(&list).into_iter().map(entry).collect();
        Ok(Self { list_path, list, manifest_path, manifest, entries })
    }

    pub(crate) fn default_features(&self) -> Vec<&str> {
        let default = self.manifest.get("features").and_then(|it| it.get("default")?.as_array());
        default.into_iter().flatten().filter_map(|feature| feature.as_str()).collect()
    }

    /// Adds a day. Nothing is written until [`save`](Self::save).
    pub(crate) fn add(&mut self, entry: &Entry) -> Result<()> {
        let path = name_of(&self.list_path);
        let at = self
            .list
            .find(MARKER)
            .with_context(|| format!("{path}: put back the line `{MARKER}`"))?;
        self.list.insert_str(at, &(entry.line() + self.line_end()));
        let dependency = InlineTable::from_iter([
            ("path", &*format!("../{}", entry.package)),
            ("version", concat!("=", env!("CARGO_PKG_VERSION"))),
        ]);
        let dependencies = self.manifest.get_mut("dependencies").and_then(Item::as_table_like_mut);
        let path = name_of(&self.manifest_path);
        let dependencies = dependencies.with_context(|| format!("{path}: add [dependencies]"))?;
        dependencies.entry(&entry.package).or_insert(toml_edit::value(dependency));
        self.make_optional(entry)
            .with_context(|| format!("{path}: `default` is not a list of features"))
    }

    /// Gives a day its feature. Returns `None` if the day's lines are not as `new` writes them.
    /// Earlier releases wrote those lines without a feature. Nothing is written until
    /// [`save`](Self::save).
    pub(crate) fn make_optional(&mut self, entry: &Entry) -> Option<()> {
        let package = entry.package.as_str();
        let at = self.list.find(&format!("\n{}", entry.line()))? + 1;
        self.list
            .insert_str(at, &format!("    #[cfg(feature = \"{package}\")]{}", self.line_end()));

        let dependencies = self.manifest.get_mut("dependencies")?.as_table_like_mut()?;
        let dependency = dependencies.get_mut(package)?.as_inline_table_mut()?;
        dependency.insert("optional", true.into());
        dependency.fmt();
        if !self.default_features().contains(&package) {
            let features = self.manifest.entry("features").or_insert(Table::new().into());
            let default =
                features.as_table_like_mut()?.entry("default").or_insert(Array::new().into());
            default.as_array_mut()?.push(package);
        }
        Some(())
    }

    /// The manifest goes first, so that the runner builds even if the command is killed in between.
    pub(crate) fn save(&self) -> Result<()> {
        files::replace(&self.manifest_path, self.manifest.to_string())?;
        files::replace(&self.list_path, &self.list)
    }

    fn line_end(&self) -> &'static str {
        if self.list.contains('\r') { "\r\n" } else { "\n" }
    }
}
