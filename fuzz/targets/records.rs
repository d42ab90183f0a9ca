//! JSON objects and the rows of tables. Their fields have to survive being written as JSON.

#![no_main]

use serde_json::Value;
use tileslide::io::{Field, Fields};
use tileslide::{BoardReader, ReadOptions};
use tileslide_fuzz::{checked_records, in_bounded_memory, text_and_choice};

libfuzzer_sys::fuzz_target!(|input: &[u8]| in_bounded_memory(input, || {
    let (text, choice) = text_and_choice(input);
    let mut options = ReadOptions::default();
    let column = [Some("board"), Some("start"), Some("a..d"), None][choice % 4];
    (options.column, options.has_moves) = (column.map(str::to_owned), choice / 4 % 2 == 1);
    for record in checked_records(text, &options) {
        if record.fields.iter().next().is_some() {
            let json = as_json(&record.fields);
            let mut reader = BoardReader::with_options(json.as_bytes(), options.clone());
            let again = reader.next_record(true).unwrap().unwrap();
            assert_eq!(as_json(&again.fields), json);
        }
    }
}));

fn as_json(fields: &Fields) -> String {
    let pair = |(key, value): (&str, &Field)| match value {
        Field::Text(text) => format!("{}:{}", Value::from(key), Value::from(text.as_str())),
        Field::Json(json) => format!("{}:{json}", Value::from(key)),
    };
    format!("{{{}}}", Vec::from_iter(fields.iter().map(pair)).join(","))
}
