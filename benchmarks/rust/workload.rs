//! Gives one crate about a second of ordinary work, and prints a checksum.
//!
//! usage: workload CRATE FILE

use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec};
use regex::Regex;
use serde_json::Value;

fn compress(text: &str) -> usize {
    [1, 4, 6, 9]
        .into_iter()
        .map(|level| {
            let packed = compress_to_vec(text.as_bytes(), level);
            let unpack = |_| decompress_to_vec(&packed).unwrap().len();
            packed.len() + (0..8).map(unpack).sum::<usize>()
        })
        .sum()
}

fn search(text: &str) -> usize {
    [
        r"(\w+)\s+(\w+)ing\b",
        r"(?m)^\s*-- ([A-Z][a-z]+) (.*)$",
        r"(?i)(love|money|time)[^.]*\.",
        r#""([^"]*)""#,
        r"(\d+)[-/.](\d+)",
    ]
    .into_iter()
    .map(|pattern| {
        let pattern = Regex::new(pattern).unwrap();
        let groups = pattern.captures_iter(text);
        groups.map(|found| found[1].len()).sum::<usize>()
    })
    .sum()
}

fn reformat(text: &str) -> usize {
    (0..60)
        .map(|_| {
            let value: Value = serde_json::from_str(text).unwrap();
            serde_json::to_string_pretty(&value).unwrap().len()
        })
        .sum()
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let text = std::fs::read_to_string(&arguments[2]).unwrap();
    let checksum = match arguments[1].as_str() {
        "miniz_oxide" => compress(&text),
        "regex" => search(&text),
        "serde_json" => reformat(&text),
        other => panic!("there is no workload for {other}"),
    };
    println!("{checksum}");
}
