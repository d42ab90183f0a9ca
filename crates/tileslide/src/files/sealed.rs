//! The format of checkpoints and of the parts of a search: a line with the kind, the format
//! version and a checksum, and then JSON.

use std::ops::RangeInclusive;

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

pub(crate) fn seal(kind: &str, version: u32, value: &impl Serialize) -> Vec<u8> {
    let body = serde_json::to_string(value).expect("the values are plain data");
    format!("tileslide {kind} {version} {:016x}\n{body}\n", xxh3_64(body.as_bytes())).into()
}

/// The value, or the reason to refuse the bytes.
pub(crate) fn unseal<T: DeserializeOwned>(
    kind: &str,
    versions: RangeInclusive<u32>,
    bytes: &[u8],
) -> Result<T, String> {
    let text = String::from_utf8_lossy(bytes);
    let rest = text.strip_prefix(&format!("tileslide {kind} "));
    let rest = rest.ok_or(format!("it is not a tileslide {kind}"))?;
    let [found, checksum, body] = rest.trim_end().splitn(3, [' ', '\n']).collect::<Vec<_>>()[..]
    else {
        return Err("it is damaged: it is cut short".to_owned());
    };
    if !versions.clone().any(|version| found == version.to_string()) {
        let (found, version) = (found.escape_debug(), versions.end());
        return Err(format!(
            "it has format version {found}, and this release reads version {version}"
        ));
    }
    if u64::from_str_radix(checksum.trim_end(), 16) != Ok(xxh3_64(body.as_bytes())) {
        return Err("it is damaged: its checksum does not match".to_owned());
    }
    // The error may quote the file, and is shown on a terminal.
    let shown = |error: serde_json::Error| error.to_string().replace(char::is_control, "?");
    serde_json::from_str(body).map_err(|error| format!("it is damaged: {}", shown(error)))
}
