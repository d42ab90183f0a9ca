//! The top help page, which groups the commands and fits on a screen of 80 by 24.

use std::fmt::Write;

use clap::Command;

const GROUPS: [(&str, &[&str]); 5] = [
    ("Solve", &["solve", "info", "show"]),
    ("Paths", &["verify", "play", "moves"]),
    ("Boards", &["generate", "census", "rank", "unrank"]),
    ("Contests and courses", &["judge", "compare"]),
    ("Setup", &["tables", "completions"]),
];

const END: &str = "
Example: tileslide solve -b '2 3 4/1 5 0/7 6 8'
Each command has its own --help. --version prints the version.
";

pub fn grouped(program: Command) -> Command {
    let mut built = program.clone();
    built.build();
    let (header, literal) = (program.get_styles().get_header(), program.get_styles().get_literal());
    let mut page = "{about}\n{usage-heading} {usage}\n".to_owned();
    for (group, names) in GROUPS {
        let _ = writeln!(page, "{header}{group}:{header:#}");
        for name in names {
            let about = built.find_subcommand(name).and_then(Command::get_about);
            let about = about.expect("the groups name commands that have a summary");
            let _ = writeln!(page, "  {literal}{name:12}{literal:#} {about}");
        }
    }
    program.help_template(page + END)
}
