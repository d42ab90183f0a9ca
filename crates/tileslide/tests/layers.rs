//! Holds the code to the order that `docs/architecture.md` gives it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

const MODULES: &str = "sys board control files io settings optimal/table optimal/eight \
    optimal/search optimal/kernel optimal/store optimal/planner approx optimal/proof anytime \
    textbook analysis paths generate tuning draw photo solver environment compare";

/// By file, its code without comments and tests.
fn sources(folder: &Path) -> BTreeMap<PathBuf, String> {
    let mut all = BTreeMap::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if ["tests", "oracle"].contains(&name(&path)) {
            continue;
        } else if path.is_dir() {
            all.extend(sources(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|line| *line != "mod tests {");
            all.insert(path, lines.filter(|line| !line.trim_start().starts_with("//")).collect());
        }
    }
    all
}

fn name(path: &Path) -> &str {
    path.file_stem().unwrap().to_str().unwrap()
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

#[test]
fn each_module_uses_only_those_before_it() {
    let (modules, root) = (Vec::from_iter(MODULES.split(' ')), source_folder());
    let place = |path: &Path| modules.iter().position(|module| path.starts_with(module));
    for (path, code) in sources(&root) {
        let path = path.strip_prefix(&root).unwrap().with_extension("");
        if path == Path::new("lib") || path == Path::new("optimal/mod") {
            continue;
        }
        let own = place(&path).unwrap_or_else(|| panic!("{path:?} is in no listed module"));
        for used in code.split("crate::").skip(1) {
            let used = PathBuf::from_iter(words(used).take(2));
            assert!(place(&used).is_some_and(|used| used <= own), "{path:?} uses {used:?}");
        }
    }
}

/// The files of its own folder that a file imports from, be it through that folder's `mod.rs`.
fn neighbours_used(path: &Path, files: &BTreeMap<PathBuf, String>) -> BTreeSet<PathBuf> {
    let (file, module) =
        (|name| path.with_file_name(format!("{name}.rs")), path.with_file_name("mod.rs"));
    let exports =
        Vec::from_iter(files.get(&module).into_iter().flat_map(|code| code.split("use ").skip(1)));
    let home = |item: &str| {
        let exports = exports.iter().map(|export| words(export.split(';').next().unwrap()));
        let mut exports = exports.map(Vec::from_iter);
        exports.find(|export| export.contains(&item)).map(|export| file(export[0].to_owned()))
    };
    let mut used = BTreeSet::new();
    for import in files[path].split("use super::").skip(1) {
        let items = Vec::from_iter(words(import.split(';').next().unwrap()));
        match file(items[0].to_owned()) {
            named if files.contains_key(&named) => used.extend([named]),
            _ => used.extend(items.into_iter().filter_map(home)),
        }
    }
    used.retain(|other| other != path && files.contains_key(other));
    used
}

#[test]
fn no_files_use_each_other() {
    let files = sources(&source_folder());
    let mut uses =
        BTreeMap::from_iter(files.keys().map(|path| (path, neighbours_used(path, &files))));
    assert!(uses.values().flatten().count() > files.len());
    // Files that use none that is left are taken away, until only circles and their users remain.
    while let Some(&free) =
        uses.keys().find(|path| uses[*path].iter().all(|it| !uses.contains_key(it)))
    {
        uses.remove(free);
    }
    assert!(uses.is_empty(), "{uses:#?}");
}
