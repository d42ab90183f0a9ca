use crate::harness::run;

#[test]
fn every_command_shows_an_example_and_is_completed() {
    let (help, script) = (run(&["--help"], "").ok(), run(&["completions", "bash"], "").ok());
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<&str> = listed.map_while(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"solve"));
    for command in commands.into_iter().filter(|&command| command != "help") {
        let help = run(&[command, "--help"], "").ok();
        let examples = help.split_once("Example").expect(command).1;
        assert!(examples.contains(&format!("tileslide {command}")), "{help}");
        assert!(script.contains(command));
    }
}
