//! A day in the runner's `Cargo.toml`: its dependency, and the features that name it.

use crate::files::line_end_of;
use crate::workspace::cut::cut;
use crate::workspace::day_manifest::{DayManifest, JIT_FEATURE};
use anyhow::{Context, Result, ensure};
use std::ops::Range;
use toml_edit::{Array, Document, DocumentMut, InlineTable, Item, Table, Value};

/// Adds a day at this path from the runner, unless the manifest has it.
pub(super) fn with_day(text: &str, day: &DayManifest, path: &str) -> Result<String> {
    let mut manifest: DocumentMut = text.parse()?;
    if dependency(&manifest, &day.name).is_some() {
        return Ok(text.to_owned());
    }
    let mut dependency = InlineTable::new();
    dependency.insert("path", path.into());
    if let Some(version) = &day.version {
        // `cargo package` needs a version, and an exact one keeps out any published namesake.
        dependency.insert("version", format!("={version}").into());
    }
    // The runner's own feature then decides whether this day has the JIT.
    if day.has_jit_feature
        && let Some(values) = feature_mut(&mut manifest, JIT_FEATURE)
    {
        values.push(format!("{}/default", day.name));
        dependency.insert("default-features", false.into());
    }
    let dependencies = manifest.get_mut("dependencies").and_then(Item::as_table_like_mut);
    dependencies
        .context("add a table [dependencies]")?
        .insert(&day.name, toml_edit::value(dependency));

    // toml_edit writes `\n`, whatever it has read.
    Ok(manifest.to_string().replace("\r\n", "\n").replace('\n', line_end_of(text)))
}

/// Takes a package out. toml_edit would take the comments around it too, so this cuts the text at
/// the places that the parser gives. Each cut moves the others, so the text is parsed again after it.
pub(super) fn without_package(text: &str, package: &str) -> Result<String> {
    let mut manifest = Document::parse(text.to_owned())?;
    while let Some(bytes) = next_mention(&manifest, package)? {
        let text = manifest.raw();
        ensure!(!text[bytes.clone()].contains('#'), "{package}'s entry has a comment in it");
        manifest = Document::parse(cut(text, bytes)).ok().context("its layout is unusual")?;
    }
    Ok(manifest.raw().to_owned())
}

fn next_mention(manifest: &Document<String>, package: &str) -> Result<Option<Range<usize>>> {
    if let Some(value) = feature_value_naming(manifest, package) {
        let bytes = value.span().context("a feature has no place in the text")?;
        return Ok(Some(with_comma(manifest.raw(), bytes)));
    }
    let Some(dependency) = dependency(manifest, package) else { return Ok(None) };
    ensure!(manifest["dependencies"].is_table(), "its dependencies are written as an inline table");
    let bytes = next_piece_of(dependency).context("the dependency has no place in the text")?;
    // The span covers only the value, so it is extended back over the key.
    Ok(Some(after_indent(manifest.raw(), bytes.start)..bytes.end))
}

fn dependency<'a>(manifest: &'a Table, package: &str) -> Option<&'a Item> {
    manifest.get("dependencies")?.get(package)
}

fn feature_mut<'a>(manifest: &'a mut Table, name: &str) -> Option<&'a mut Array> {
    let features = manifest.get_mut("features")?.as_table_like_mut()?;
    features.get_mut(name)?.as_array_mut()
}

/// A value of any feature that reads `dep:day13`, `day13/x` or `day13?/x`, or `day13` unless that is
/// the name of another feature.
fn feature_value_naming<'a>(manifest: &'a Table, package: &str) -> Option<&'a Value> {
    let features = manifest.get("features")?.as_table_like()?;
    let mut values = features.iter().filter_map(|(_, values)| values.as_array()).flatten();
    values.find(|value| {
        let value = value.as_str().unwrap_or_default();
        match value.split_once('/') {
            Some((dependency, _)) => dependency.trim_end_matches('?') == package,
            None if features.contains_key(value) => false,
            None => value.trim_start_matches("dep:") == package,
        }
    })
}

/// A dependency may take several lines, with dotted keys or under a header of its own. This gives
/// one of its values, or the header once no value is left.
fn next_piece_of(dependency: &Item) -> Option<Range<usize>> {
    if let Item::Table(table) = dependency
        && let Some((_, first)) = table.iter().next()
    {
        return first.span();
    }
    dependency.span()
}

/// The first byte of the line at this offset, after its indent.
fn after_indent(text: &str, offset: usize) -> usize {
    let line = text[..offset].rsplit('\n').next().unwrap_or_default();
    offset - line.trim_start().len()
}

/// An array's value with the comma after it, or else with one before it on its line.
fn with_comma(text: &str, value: Range<usize>) -> Range<usize> {
    if let Some(rest) = text[value.end..].trim_start_matches(' ').strip_prefix(',') {
        return value.start..text.len() - rest.len();
    }
    match text[..value.start].trim_end_matches(' ').strip_suffix(',') {
        Some(before) => before.len()..value.end,
        None => value,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn a_dependency_goes_in_any_form_and_its_comments_stay() {
        for (dependency, left) in [
            ("a = { path = '../a' }\n", ""),
            ("# Above.\n\"a\" = '1' # Beside.\n", "# Above.\n# Beside.\n"),
            ("a.path = '../a'\n# Between.\na.features = [\n  'x',\n]\n", "# Between.\n"),
            ("# Above.\n[dependencies.a] # Beside.\npath = '../a'\n", "# Above.\n# Beside.\n"),
        ] {
            for line_end in ["\n", "\r\n"] {
                let manifest = |lines| {
                    format!("\u{feff}[dependencies]\nab = 'é'\n{lines}[lints]\n")
                        .replace('\n', line_end)
                };
                assert_eq!(without_package(&manifest(dependency), "a").unwrap(), manifest(left));
            }
        }
    }

    #[test]
    fn each_way_for_a_feature_to_name_a_dependency_goes() {
        for (before, after) in [
            ("x = ['a/y']", "x = []"),
            ("x = ['dep:a', 'ab/y', 'a?/y']", "x = ['ab/y']"),
            ("x = [\n  'a', # Why.\n  'a/y',\n  'b/a',\n]", "x = [\n  # Why.\n  'b/a',\n]"),
            ("x = ['a']\na = ['dep:a']", "x = ['a']\na = []"),
        ] {
            let manifest = |features| format!("[features]\n{features}\n");
            assert_eq!(without_package(&manifest(before), "a").unwrap(), manifest(after));
        }
    }

    #[test]
    fn an_unusual_layout_is_left_to_the_user() {
        for manifest in [
            "dependencies = { b = '1', a = '1' }",
            "[dependencies]\na = { path = '../a', features = [\n  'x', # Why.\n] }",
            "[features]\nx = ['a/y'\n, 'b/y']",
        ] {
            assert!(without_package(manifest, "a").is_err(), "{manifest}");
        }
    }
}
