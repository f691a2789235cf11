//! Placeholders: `{name}` stands for a value, and `{name:이/가}` adds the Korean particle that suits it.

use std::collections::BTreeSet;
use std::fmt::{Display, Write};

enum Piece<'a> {
    Literal(&'a str),
    Placeholder { name: &'a str, particles: Option<(&'a str, &'a str)> },
}

fn pieces(mut rest: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        if let Some((inside, after)) = rest.strip_prefix('{').and_then(|open| open.split_once('}')) {
            rest = after;
            let (name, particles) = inside.split_once(':').unwrap_or((inside, ""));
            return Some(Piece::Placeholder { name, particles: particles.split_once('/') });
        }
        let end = rest.match_indices('{').map(|(index, _)| index).find(|&index| index > 0).unwrap_or(rest.len());
        let literal;
        (literal, rest) = rest.split_at(end);
        (end > 0).then_some(Piece::Literal(literal))
    })
}

pub fn placeholders(template: &str) -> BTreeSet<&str> {
    pieces(template)
        .filter_map(|piece| match piece {
            Piece::Placeholder { name, .. } => Some(name),
            Piece::Literal(_) => None,
        })
        .collect()
}

/// How much of a text is a template's own words, if it has them all.
pub(super) fn likeness(template: &str, text: &str) -> Option<usize> {
    let share = |piece| match piece {
        Piece::Literal(literal) => text.contains(literal).then_some(literal.len()),
        Piece::Placeholder { .. } => Some(0),
    };
    pieces(template).map(share).sum::<Option<_>>().filter(|&length| length > 0)
}

/// Values are inserted as they are: braces in one are never read as placeholders.
pub(super) fn fill(template: &str, values: &[(&str, &dyn Display)]) -> String {
    let mut text = String::new();
    for piece in pieces(template) {
        match piece {
            Piece::Literal(literal) => text.push_str(literal),
            Piece::Placeholder { name, particles } => {
                let value =
                    values.iter().find(|(key, _)| *key == name).map_or(&'\u{fffd}' as &dyn Display, |pair| pair.1);
                write!(text, "{value}").expect("a string takes any text");
                if let Some((after_consonant, after_vowel)) = particles {
                    let is_closed = ends_in_consonant(&text, after_consonant);
                    text.push_str(if is_closed { after_consonant } else { after_vowel });
                }
            }
        }
    }
    text
}

fn ends_in_consonant(text: &str, particle: &str) -> bool {
    const FINALS: u32 = 28;
    const RIEUL: u32 = 8;
    let syllable = match text.chars().next_back() {
        Some(digit @ '0'..='9') => {
            ['영', '일', '이', '삼', '사', '오', '육', '칠', '팔', '구'][digit as usize - '0' as usize]
        }
        Some(syllable @ '가'..='힣') => syllable,
        _ => return false,
    };
    match (syllable as u32 - '가' as u32) % FINALS {
        0 => false,
        RIEUL => !particle.starts_with('으'),
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn placeholders_can_be_reordered_and_values_stay_text() {
        assert_eq!(fill("{b} {a} {", &[("a", &"{b}"), ("b", &7)]), "7 {b} {");
        assert_eq!(placeholders("{b:이/가} and {a}"), ["a", "b"].into());
    }

    #[test]
    fn particles_follow_the_last_sound() {
        let said = |template, name: &str| fill(template, &[("n", &name)]);
        assert_eq!(
            [said("{n:이/가}", "관우"), said("{n:이/가}", "조운"), said("{n:을/를}", "3")],
            ["관우가", "조운이", "3을"]
        );
        assert_eq!([said("{n:으로/로}", "철"), said("{n:으로/로}", "금")], ["철로", "금으로"]);
    }
}
