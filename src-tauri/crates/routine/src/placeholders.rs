//! `{name}` in a routine's texts. A brace of the text's own is doubled.

#[derive(Debug, PartialEq)]
pub enum Piece<'a> {
    Text(&'a str),
    Parameter(&'a str),
}

pub fn is_name(name: &str) -> bool {
    name.chars().count() <= 60
        && name.starts_with(char::is_alphanumeric)
        && name.trim() == name
        && name.chars().all(|c| !c.is_control() && !"{}=:;\"".contains(c))
}

pub fn is_same_name(one: &str, other: &str) -> bool {
    let plain = |name: &str| {
        name.split(|c: char| c.is_whitespace() || c == '_')
            .filter(|word| !word.is_empty())
            .map(str::to_lowercase)
            .collect::<Vec<_>>()
    };
    plain(one) == plain(other)
}

/// The stem, or else the first of "stem 2", "stem 3" and so on that is not taken.
pub fn first_free(stem: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = std::iter::once(stem.to_owned()).chain((2..).map(|number| format!("{stem} {number}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

pub fn escape(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}

pub fn pieces(mut text: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    while let Some(at) = text.find(['{', '}']) {
        let (before, from) = text.split_at(at);
        let named = from.strip_prefix('{').and_then(|rest| rest.split_once('}')).filter(|(name, _)| is_name(name));
        let (piece, rest) = match named {
            Some((name, rest)) => (Piece::Parameter(name), rest),
            None => (Piece::Text(&from[..1]), from[1..].strip_prefix(&from[..1]).unwrap_or(&from[1..])),
        };
        pieces.extend([Piece::Text(before), piece]);
        text = rest;
    }
    pieces.push(Piece::Text(text));
    pieces.retain(|piece| *piece != Piece::Text(""));
    pieces
}

pub fn parameters_in(text: &str) -> impl Iterator<Item = &str> {
    pieces(text).into_iter().filter_map(|piece| if let Piece::Parameter(name) = piece { Some(name) } else { None })
}

#[cfg(test)]
mod tests {
    use super::{Piece::*, *};

    #[test]
    fn braces_of_the_text_are_no_parameters() {
        assert_eq!(pieces("a {town}!"), [Text("a "), Parameter("town"), Text("!")]);
        assert_eq!(pieces("{{{town}}}"), [Text("{"), Parameter("town"), Text("}")]);
        assert_eq!(parameters_in(&escape("{town} {{x}}")).chain(parameters_in(r#"{"a": 1}"#)).count(), 0);
    }
}
