//! The worked examples in the docs.

use crate::harness::Sandbox;

#[test]
fn each_worked_example_prints_what_its_page_shows() {
    for (page, section) in [
        ("judges", "## Worked example"),
        ("algorithms", "## Worked example"),
        ("algorithms", "## Published figures"),
        ("commands", "## generate"),
        ("commands", "## info"),
    ] {
        let text =
            std::fs::read_to_string(format!("{}/../../docs/{page}.md", env!("CARGO_MANIFEST_DIR")))
                .unwrap();
        let example = text.split_once(section).unwrap().1.split("```").nth(1).unwrap();
        let (sandbox, mut printed) = (Sandbox::new(), "console\n".to_owned());
        for command in example.lines().filter_map(|line| line.strip_prefix("$ ")) {
            printed += &format!("$ {command}\n{}", sandbox.shell(command, "").out);
        }
        assert_eq!(printed, example);
    }
}
