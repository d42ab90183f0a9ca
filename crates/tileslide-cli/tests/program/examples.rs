//! The examples in the docs.

use std::fs;

use crate::harness::Sandbox;

#[test]
fn each_console_example_prints_what_its_page_shows() {
    let (docs, mut count) = (concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs"), 0);
    for page in fs::read_dir(docs).unwrap().map(|entry| entry.unwrap().path()) {
        let text = String::from_utf8_lossy(&fs::read(&page).unwrap()).into_owned();
        for example in text.split("```").filter_map(|block| block.strip_prefix("console\n")) {
            let (sandbox, mut printed) = (Sandbox::new(), String::new());
            for command in example.lines().filter_map(|line| line.strip_prefix("$ ")) {
                let run = sandbox.shell(command, "");
                printed += &format!("$ {command}\n{}{}", run.err, run.out);
            }
            assert_eq!(printed, example, "{}", page.display());
            count += 1;
        }
    }
    assert!(count > 20, "{count}");
}
