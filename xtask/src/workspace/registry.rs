//! The list of days in the runner's `registry.rs`.
//!
//! Any Rust that names a day registers it. But only a plain entry is ever added or removed: a call
//! `Day::of::<day09::Type>()` that is an element of an array, with no attribute or comment in it.

use crate::files::{self, line_end_of};
use crate::workspace::cut::cut;
use crate::workspace::tokens::{Call, Tokens};
use anyhow::{Context, Result, ensure};
use std::collections::HashSet;
use std::ops::Range;
use std::path::Path;

pub(super) const REGISTRY: &str = "crates/runner/src/registry.rs";
const MARKER: &str = "// `cargo xtask new` adds days above this line.";

pub(super) struct Registry {
    pub(super) source: String,
    tokens: Tokens,
}

impl Registry {
    /// Reads that of the workspace at this root.
    pub(super) fn read(root: &Path) -> Result<Self> {
        let source = files::read_source(&files::under(root, REGISTRY))?;
        Self::parse(source).context(REGISTRY)
    }

    fn parse(source: String) -> Result<Self> {
        let tokens = Tokens::parse(&source)?;
        Ok(Self { source, tokens })
    }

    pub(super) fn mentions(&self, library: &str) -> bool {
        self.position_of(library).is_some()
    }

    /// A number that orders the days by where they are last named. `None` if this one is not.
    pub(super) fn position_of(&self, library: &str) -> Option<usize> {
        let mention = self.tokens.find_all(&format!("{library} ::")).pop()?;
        Some(mention.start)
    }

    /// How many days its calls of `Day::of` give. Those of one crate that have attributes count once,
    /// since `#[cfg]` leaves only one of them.
    pub(super) fn count_days(&self) -> usize {
        let mut days = HashSet::new();
        for call in self.tokens.calls_of("Day :: of") {
            if self.tokens.text_before(call.whole.start) == "]" {
                days.insert(self.tokens.text(call.type_argument.start).to_owned());
            } else {
                days.insert(self.tokens.joined(call.type_argument));
            }
        }
        days.len()
    }

    /// Adds an entry above the marker, for a type such as `day05::Day`.
    pub(super) fn with_entry(&self, solution_type: &str) -> Result<Self> {
        let entry = format!("Day::of::<{solution_type}>(),");
        let by_hand = format!("add `{entry}` by hand");
        self.check_is_slice().with_context(|| by_hand.clone())?;

        let marker = self.source.find(MARKER);
        let marker =
            marker.with_context(|| format!("put back the line `{MARKER}`, or {by_hand}"))?;
        let (before, after) = self.source.split_at(marker);
        let indent = &before[before.trim_end_matches([' ', '\t']).len()..];
        let line_end = line_end_of(&self.source);
        let registry = Self::parse(format!("{before}{entry}{line_end}{indent}{after}"))?;
        let starts_at_marker = |call: &Call| registry.bytes_with_comma(call).start == marker;
        ensure!(
            registry.plain_entries().iter().any(starts_at_marker),
            "no entry can stand above the line `{MARKER}`; move that to the end of the list, after \
             a comma, or {by_hand}"
        );
        Ok(registry)
    }

    /// Removes each entry of a library. Fails if it is named anywhere else.
    pub(super) fn without_entries(&self, library: &str) -> Result<Self> {
        let mut registry = Self::parse(self.source.clone())?;
        while let Some(entry) = registry.plain_entry_of(library) {
            registry.check_is_slice().with_context(|| format!("take {library} out by hand"))?;
            registry = Self::parse(cut(&registry.source, registry.bytes_with_comma(&entry)))?;
        }
        ensure!(
            !registry.mentions(library) && !registry.tokens.contains(&format!("use {library}")),
            "{library} is named outside a plain entry, as with an attribute or a `use`; take \
             {library} out by hand"
        );
        Ok(registry)
    }

    /// An array's type has its length in it, which an edit would make wrong.
    fn check_is_slice(&self) -> Result<()> {
        ensure!(self.tokens.contains("Day ] = & ["), "the list is not written `&[Day] = &[...]`");
        Ok(())
    }

    fn plain_entry_of(&self, library: &str) -> Option<Call> {
        let mut entries = self.plain_entries().into_iter();
        entries.find(|entry| self.tokens.text(entry.type_argument.start) == library)
    }

    fn plain_entries(&self) -> Vec<Call> {
        let mut calls = self.tokens.calls_of("Day :: of");
        calls.retain(|call| {
            self.is_element(call) && !self.has_comment(call) && !self.has_inner_path(call)
        });
        calls
    }

    /// After an attribute, the token before the call would be `]`.
    fn is_element(&self, call: &Call) -> bool {
        matches!(self.tokens.text_before(call.whole.start), "[" | ",")
            && matches!(self.tokens.text(call.whole.end), "]" | ",")
    }

    fn has_comment(&self, call: &Call) -> bool {
        self.source[self.bytes_with_comma(call)].contains('/')
    }

    /// Removing an entry such as `Day::of::<a::A<b::B>>()` would unregister `b` too.
    fn has_inner_path(&self, call: &Call) -> bool {
        let solution_type = self.tokens.joined(call.type_argument.clone());
        solution_type.split_once('<').is_some_and(|(_, arguments)| arguments.contains("::"))
    }

    fn bytes_with_comma(&self, call: &Call) -> Range<usize> {
        let has_comma = self.tokens.text(call.whole.end) == ",";
        let end = if has_comma { call.whole.end + 1 } else { call.whole.end };
        self.tokens.bytes(call.whole.start..end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    /// A registry with these entries. `$` stands for the marker.
    fn registry(entries: &str) -> Registry {
        let entries = entries.replace('$', MARKER);
        Registry::parse(format!("const DAYS: &[Day] = &[{entries}];")).unwrap()
    }

    #[test]
    fn an_entry_is_added_above_the_marker_with_its_indent_and_line_end() {
        for (before, after) in [
            ("\n    $\n", "\n    Day::of::<b::B>(),\n    $\n"),
            (
                "Day::of::<a::A>(),\r\n\t$\r\n",
                "Day::of::<a::A>(),\r\n\tDay::of::<b::B>(),\r\n\t$\r\n",
            ),
        ] {
            assert_eq!(registry(before).with_entry("b::B").unwrap().source, registry(after).source);
        }
    }

    #[test]
    fn no_entry_is_added_where_it_would_not_be_a_plain_one() {
        for entries in
            ["", "Day::of::<a::A>()\n$\n", "/*\n$\n*/", "#[cfg(any())]\n$\nDay::of::<a::A>(),"]
        {
            let error = registry(entries).with_entry("b::B").err().unwrap();
            assert!(error.to_string().contains("add `Day::of::<b::B>(),` by hand"), "{entries}");
        }
    }

    #[test]
    fn an_entry_is_removed_in_any_layout_and_its_comments_stay() {
        for (before, after) in [
            ("Day::of::<a::A>()", ""),
            ("Day::of::<a::A>(), Day::of::<b::B>(), Day::of::<a::Other>()", "Day::of::<b::B>(), "),
            ("\n  // Above.\n  Day::of::<a::A>(), // Beside.\n", "\n  // Above.\n  // Beside.\n"),
            ("\n  Day::of::<\n    a::fast::A<1, 2>,\n  >(),\n  $\n", "\n  $\n"),
        ] {
            assert_eq!(
                registry(before).without_entries("a").unwrap().source,
                registry(after).source
            );
        }
    }

    #[test]
    fn anything_but_a_plain_entry_is_left_to_the_user() {
        for entries in [
            "#[cfg(unix)] Day::of::<a::A>(), Day::of::<b::B>()",
            "Day::of::</* why */ a::A>()",
            "Day::of::<a::A>() /* why */,",
            "Day::of::<a::A<b::B>>()",
            "Day::of::<b::B<a::A>>()",
            "Day::of::<a::A>().renamed()",
            "{ use a as other; Day::of::<other::A>() }",
        ] {
            let error = registry(entries).without_entries("a").err().unwrap();
            assert!(error.to_string().contains("take a out by hand"), "{entries}");
        }
    }

    #[test]
    fn a_day_counts_once_however_it_is_chosen() {
        let entries = "Day::of::<a::A>(), Day::of::<a::Other>(), Day::of::<a::A>(),
            #[cfg(unix)] Day::of::<b::Fast>(), #[cfg(windows)] Day::of::<b::Slow>()";
        assert_eq!(registry(entries).count_days(), 3);
    }

    #[test]
    fn an_array_with_a_length_is_left_to_the_user() {
        let source = format!("const DAYS: [Day; 1] = [Day::of::<a::A>(),\n{MARKER}\n];");
        let registry = Registry::parse(source).unwrap();
        assert!(registry.with_entry("b::B").is_err() && registry.without_entries("a").is_err());
    }
}
