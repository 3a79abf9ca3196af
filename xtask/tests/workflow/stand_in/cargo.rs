//! As much of cargo as xtask uses. Each call's arguments are added to `~/cargo.log`.
//!
//! | Variable | Effect |
//! | --- | --- |
//! | `FAKE_BROKEN` | This package doesn't compile. |
//! | `FAKE_REFUSED` | Any build that has this package is refused. |
//! | `FAKE_LOG_RUNS` | Each start of a day is logged too, as `run`. |
//! | `FAKE_STATUS` | The exit status of every command but `metadata` and `build`. |

use itertools::Itertools;
use jzon::{JsonValue, array, object};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};
use toml_edit::{DocumentMut, Item};

pub(crate) fn main() -> ExitCode {
    let arguments = env::args().skip(1).collect_vec();
    log(&arguments);
    match arguments[0].as_str() {
        "metadata" => metadata(),
        "build" => build(&arguments),
        _ => env::var("FAKE_STATUS").map_or(0, |status| status.parse().unwrap()).into(),
    }
}

pub(crate) fn log(arguments: &[String]) {
    let mut line = arguments.join(" ");
    if let Ok(target_folder) = env::var("CARGO_TARGET_DIR") {
        line += &format!(" in {target_folder}");
    }
    let path = env::home_dir().unwrap().join("cargo.log");
    let mut log = fs::File::options().append(true).create(true).open(path).unwrap();
    log.write_all(format!("{line}\n").as_bytes()).unwrap();
}

fn build(arguments: &[String]) -> ExitCode {
    let values_of = |option: &str| {
        let pairs = arguments.iter().tuple_windows();
        pairs.filter(|&(name, _)| name == option).map(|(_, value)| value.clone()).collect_vec()
    };
    let packages = values_of("--package");
    if packages.contains(&env::var("FAKE_REFUSED").unwrap_or_default()) {
        return ExitCode::FAILURE;
    }
    let executable = env::current_exe().unwrap();
    for (package, binary) in packages.into_iter().zip(values_of("--bin")) {
        if package != env::var("FAKE_BROKEN").unwrap_or_default() {
            let artifact = object! {
                reason: "compiler-artifact",
                package_id: package,
                target: { name: binary },
                executable: executable.to_str(),
            };
            println!("{artifact}");
        }
    }
    println!("{}", object! { reason: "build-finished" });
    ExitCode::SUCCESS
}

fn metadata() -> ExitCode {
    let here = env::current_dir().unwrap();
    let root = here.ancestors().find(|folder| folder.join("crates").exists()).unwrap_or(&here);
    let mut packages = Vec::new();
    add_member(&root.join("crates").join("runner"), &mut packages);
    println!("{}", object! { workspace_root: root.to_str(), packages: packages });
    ExitCode::SUCCESS
}

/// Adds the crate in this folder, and then those that it depends on by a path that starts `../`.
fn add_member(folder: &Path, packages: &mut Vec<JsonValue>) {
    let manifest_path = folder.join("Cargo.toml");
    let manifest: DocumentMut = fs::read_to_string(&manifest_path).unwrap().parse().unwrap();
    let name = manifest["package"]["name"].as_str().unwrap();
    if packages.iter().any(|package| package["name"] == name) {
        return;
    }
    let dependencies = dependencies_of(&manifest);
    let puzzle = manifest["package"].get("metadata").map(|metadata| &metadata["aoc"]["puzzle"]);
    packages.push(object! {
        id: name,
        name: name,
        manifest_path: manifest_path.to_str(),
        default_run: manifest["package"].get("default-run").and_then(Item::as_str),
        dependencies: dependencies.clone(),
        targets: binaries(name, folder),
        metadata: { aoc: { puzzle: puzzle.and_then(Item::as_str) } },
    });
    for dependency in dependencies {
        if let Some(path) = dependency["path"].as_str() {
            let beside = folder.with_file_name(path.trim_start_matches("../"));
            add_member(&beside.components().collect::<PathBuf>(), packages);
        }
    }
}

fn dependencies_of(manifest: &DocumentMut) -> Vec<JsonValue> {
    let Some(table) = manifest.get("dependencies").and_then(Item::as_table_like) else {
        return Vec::new();
    };
    let mut dependencies = Vec::new();
    for (key, dependency) in table.iter() {
        let text_of = |field| dependency.get(field).and_then(Item::as_str);
        dependencies.push(match text_of("package") {
            Some(package) => object! { name: package, rename: key, path: text_of("path") },
            None => object! { name: key, path: text_of("path") },
        });
    }
    dependencies
}

/// `src/main.rs`, and each file in `src/bin`.
fn binaries(package: &str, folder: &Path) -> Vec<JsonValue> {
    let binary = |name: &str, source: &Path| {
        object! { name: name, kind: array!["bin"], src_path: source.to_str() }
    };
    let mut binaries = Vec::new();
    if let Ok(entries) = folder.join("src").join("bin").read_dir() {
        for entry in entries {
            let source = entry.unwrap().path();
            binaries.push(binary(&source.file_stem().unwrap().to_string_lossy(), &source));
        }
    }
    let main = folder.join("src").join("main.rs");
    if main.exists() {
        binaries.push(binary(package, &main));
    }
    binaries
}
