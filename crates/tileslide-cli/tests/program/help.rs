use crate::harness::run;

#[test]
fn every_command_shows_an_example_and_is_completed() {
    let (help, script) = (run(&["--help"], "").ok(), run(&["completions", "bash"], "").ok());
    assert!(help.lines().count() <= 24 && help.lines().all(|line| line.len() <= 80), "{help}");
    let listed = help.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let mut commands = Vec::from_iter(listed);
    // The script has a case for every command that there is.
    let cases = script.lines().filter_map(|line| line.trim().strip_prefix("tileslide,"));
    let mut all =
        Vec::from_iter(cases.map(|case| case.trim_end_matches(')')).filter(|&name| name != "help"));
    commands.sort_unstable();
    all.sort_unstable();
    assert_eq!(commands, all);
    for command in commands {
        let help = run(&[command, "--help"], "").ok();
        let examples = help.split_once("Example").expect(command).1;
        assert!(examples.contains(&format!("tileslide {command}")), "{help}");
        assert!(script.contains(command));
    }
}
