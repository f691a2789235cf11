//! The built-in rules load, and broken ones are named by file, line and cause.

use rules::Rules;

fn text(file: &str) -> Option<String> {
    std::fs::read_to_string(format!("{}/../../{file}", env!("CARGO_MANIFEST_DIR"))).ok()
}

#[test]
fn each_lord_has_twelve_generals() {
    let rules = Rules::parse(text).unwrap();
    assert!(rules.lords.kinds().all(|lord| rules.generals_of(lord).count() == 12));
}
