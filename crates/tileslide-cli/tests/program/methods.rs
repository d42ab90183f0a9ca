//! `solve --algorithm` and `compare`.

use serde_json::Value;

use crate::harness::{Sandbox, run};

const SAMPLE: &str = "2 3 4/1 5 0/7 6 8";
/// 72 moves from the goal.
const HARD: &str = "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0";

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The words of the one row that starts with these.
fn row<'a>(table: &'a str, names: &[&str]) -> Vec<&'a str> {
    let mut rows = table.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    rows.find(|words| words.starts_with(names)).unwrap_or_else(|| panic!("{names:?} in {table}"))
}

#[test]
fn reverse_searches_keep_their_own_tie_rule_through_a_long_input() {
    // Enough boards for the default method to go over to its table, whose rule differs.
    let input =
        format!("{}1 2 3 4 5 6 7 8 x\n2 1 3 4 5 6 7 8 x\n", "2 3 4 1 5 x 7 6 8\n".repeat(50));
    let default = run(&["solve", "--prefer", "lrdu"], &input).ok();
    for algorithm in ["reverse-bfs", "reverse-bfs-map"] {
        let out = run(&["solve", "--algorithm", algorithm, "--prefer", "lrdu"], &input).ok();
        assert_eq!(out, format!("{}\nunsolvable\n", "ullddrurdllurdruldr\n".repeat(50)));
        assert_ne!(out, default);
    }
}

#[test]
fn only_exact_methods_say_optimal() {
    for (options, optimal) in [
        (&["--algorithm", "bidirectional"][..], true),
        (&["--heuristic", "pattern"], true),
        (&["--algorithm", "greedy", "--heuristic", "walking-distance"], false),
        (&["--weight", "1.5"], false),
    ] {
        let out = run(&[&["solve", "--format", "json", "-b", SAMPLE], options].concat(), "").ok();
        let answer = &objects(&out)[0];
        assert_eq!(answer["optimal"], optimal, "{options:?}");
        run(&["verify", "-b", SAMPLE, "--moves", answer["moves"].as_str().unwrap()], "").ok();
    }
}

#[test]
fn a_limit_gives_unknown() {
    for (algorithm, limit, cause) in [
        ("astar", ["--memory", "1M"], "memory limit"),
        ("reverse-bfs", ["--memory", "2G"], "memory limit"),
        ("idastar", ["--time-limit", "0"], "time limit"),
    ] {
        let args = [&["solve", "--algorithm", algorithm, "-b", HARD][..], &limit].concat();
        assert_eq!(run(&args, "").exits(3, cause), "unknown\n");
    }
}

#[test]
fn contradictory_options_are_refused_before_any_board() {
    for (args, cause) in [
        (&["solve", "--algorithm", "bfs", "--heuristic", "hamming"][..], "takes no heuristic"),
        (&["solve", "--algorithm", "greedy", "--optimal"], "cannot give optimal"),
        (&["solve", "--algorithm", "b*"], "weighted-astar"),
        (&["solve", "--trace"], "textbook method"),
        (&["solve", "--algorithm", "bfs", "--trace", "boards.txt"], "goes before --trace"),
        (&["compare", "--weight", "0.5"], "from 1 up"),
        (&["compare", "--algorithm", "bfs", "--heuristic", "pattern"], "takes a heuristic"),
    ] {
        assert_eq!(run(args, SAMPLE).exits(2, cause), "");
    }
}

#[test]
fn the_table_has_an_aligned_row_for_every_method() {
    let table = run(&["compare", "--time-limit", "600"], SAMPLE).ok();
    assert_eq!(table.lines().count(), 1 + 7 + 5 * 6 + 1);
    let last_column = table.find("result").unwrap();
    for line in table.lines().skip(1) {
        let may_be_longer =
            ["greedy", "weighted", "dfs", "beam"].iter().any(|it| line.starts_with(it));
        let is_proven = &line[last_column..] == "shortest" && line.contains(" 19 ");
        assert!(is_proven || may_be_longer && &line[last_column..] == "not proven", "{line}");
    }
}

#[test]
fn a_limit_is_a_row_that_says_so() {
    let methods = ["compare", "--algorithm", "bfs,greedy", "--heuristic", "linear-conflict"];
    let limits = ["--memory", "8M", "--time-limit", "600"];
    let table = run(&[&methods[..], &limits].concat(), format!("{HARD}\n{SAMPLE}")).ok();
    assert!(row(&table, &["bfs", "19.00"]).join(" ").ends_with("memory limit, 1 of 2 solved"));
    assert!(row(&table, &["greedy", "linear-conflict"]).ends_with(&["not", "proven"]));

    let table = run(&["compare", "--algorithm", "iddfs"], HARD).exits(3, "--time-limit");
    assert!(row(&table, &["iddfs", "-"]).ends_with(&["time", "limit"]));
}

#[test]
fn json_has_an_object_for_each_method_and_board() {
    let args = ["compare", "--format", "json", "--algorithm", "astar", "--time-limit", "600"];
    let input = format!("1 1/2 0\n2 1/3 0\n{SAMPLE}\n");
    let objects = objects(&run(&args, input).exits(2, "appears twice"));
    let statuses: Vec<_> = objects.iter().map(|object| &object["status"]).collect();
    assert_eq!(statuses, [&["invalid", "unsolvable"][..], &["solved"; 6]].concat());
    let (hamming, manhattan) = (&objects[2], &objects[4]);
    assert!(hamming["algorithm"] == "astar" && manhattan["heuristic"] == "manhattan");
    assert!(hamming["board"] == SAMPLE && hamming["length"] == 19 && hamming["optimal"] == true);
    for key in ["nodes", "expanded", "peak_states"] {
        assert!(hamming[key].as_u64().unwrap() > manhattan[key].as_u64().unwrap(), "{key}");
    }
}

#[test]
fn rows_by_distance_have_means_as_csv_and_in_a_plot() {
    let sandbox = Sandbox::new();
    let args =
        ["compare", "--algorithm", "ids,a*", "--heuristic", "misplaced", "--time-limit", "600"];
    let args = [&args[..], &["--format", "csv", "--plot", "plot.svg"]].concat();
    let csv =
        sandbox.run(&args, "123456078\n123456708\n213456780\n123450786\n").exits(0, "left out");
    let rows =
        Vec::from_iter(csv.lines().map(|line| Vec::from_iter(line.split(',').take(8)).join(",")));
    assert_eq!(
        rows,
        [
            "distance,algorithm,heuristic,boards,solved,mean_length,mean_generated,mean_expanded",
            "1,iddfs,,2,2,1.0,2.5,1.0",
            "1,astar,hamming,2,2,1.0,3.0,1.0",
            "2,iddfs,,1,1,2.0,8.0,4.0",
            "2,astar,hamming,1,1,2.0,4.0,2.0",
        ]
    );
    let plot = std::fs::read_to_string(sandbox.path("plot.svg")).unwrap();
    assert_eq!([plot.matches("<polyline").count(), plot.matches("<circle").count()], [2, 4]);
}

#[test]
fn a_trace_comes_before_the_answer() {
    let out = run(&["solve", "--algorithm", "a*", "--format", "json", "--trace", "2"], SAMPLE).ok();
    let objects = objects(&out);
    assert!(objects.len() == 3 && objects[0]["board"] == SAMPLE && objects[2]["length"] == 19);
    assert!(objects[1]["expansion"] == 2 && objects[1]["g"] == 1);
    let info = run(&["info", "--format", "json"], "8 7 0/6 5 4/3 2 1").ok();
    assert!(
        info.contains(r#""heuristics":{"hamming":7,"euclidean":16.12899,"manhattan":20,"#),
        "{info}"
    );
}

#[test]
fn a_comparison_takes_several_weights_and_the_options_of_some_methods() {
    let command = "compare --algorithm weighted-astar,beam,bfs,auto --heuristic manhattan --weight 1,5 \
                   --width 200 --goal-test expanded --max-nodes 9000 --time-limit 600";
    let table = run(&Vec::from_iter(command.split(' ')), SAMPLE).ok();
    assert_eq!(row(&table, &["weighted-astar", "manhattan", "1"])[3..6], ["19", "532", "314"]);
    assert!(row(&table, &["weighted-astar", "manhattan", "5"]).ends_with(&["not", "proven"]));
    assert!(row(&table, &["bfs", "-"]).ends_with(&["node", "limit"]));
    assert_eq!((row(&table, &["beam"])[2], row(&table, &["auto"])[1]), ("19", "19"));
    run(&["compare", "--algorithm", "bfs", "--width", "3"], SAMPLE).exits(2, "takes a width");
}

#[test]
fn a_search_that_is_cut_short_gives_its_counts_and_a_true_bound() {
    let args = ["solve", "--algorithm", "dfs", "--depth-limit", "17", "--format", "json"];
    let answer = &objects(&run(&args, SAMPLE).exits(3, "depth limit"))[0];
    assert!(
        answer["status"] == "unknown" && answer["lower_bound"] == 19 && answer["max_depth"] == 17
    );
    assert!(answer["expanded"].as_u64() > answer["peak_frontier"].as_u64());
    assert!(!run(&["solve", "--format", "json"], SAMPLE).ok().contains("expanded"));
}
