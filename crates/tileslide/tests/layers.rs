//! Holds the modules to the order in which `docs/architecture.md` lists them.

use std::fs;
use std::path::Path;

const LAYERS: &str = "sys sort board control files notation settings table eight search \
                      heuristic proof approx anytime textbook analysis paths generate tuning \
                      draw photo solver compare";

/// The code of a module, without its comments and tests.
fn code(path: &Path) -> String {
    if path.file_stem().is_some_and(|name| name == "tests") {
        String::new()
    } else if path.is_dir() {
        path.read_dir().unwrap().map(|entry| code(&entry.unwrap().path())).collect()
    } else {
        let text = fs::read_to_string(path.with_extension("rs")).unwrap();
        let lines = text.lines().take_while(|line| *line != "mod tests {");
        lines.filter(|line| !line.trim_start().starts_with("//")).collect()
    }
}

#[test]
fn each_module_uses_only_those_before_it() {
    let layers: Vec<_> = LAYERS.split(' ').collect();
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    assert_eq!(source.read_dir().unwrap().count(), layers.len() + ["lib", "oracle"].len());
    for (place, layer) in layers.iter().enumerate() {
        for path in code(&source.join(layer)).split("crate::").skip(1) {
            let used = path.split(|c: char| !c.is_alphanumeric()).next().unwrap();
            assert!(layers[..=place].contains(&used), "{layer} uses {path:.30}");
        }
    }
}
