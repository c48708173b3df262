//! Reads `.env` files. Values are taken literally: a `$` in a key is part of the key.

use std::collections::HashMap;

/// The line that cannot be read. It never quotes that line, which may hold a key.
#[derive(Debug, PartialEq)]
pub struct Fault {
    pub line: usize,
    pub problem: &'static str,
}

#[derive(Debug, PartialEq)]
pub struct Variable {
    pub line: usize,
    pub value: String,
}

/// Of two values for one name the last counts, as in a shell.
pub fn parse(text: &str) -> Result<HashMap<String, Variable>, Fault> {
    let mut variables = HashMap::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let line = text[..text.len() - rest.len()].matches('\n').count() + 1;
        if rest.starts_with('#') {
            rest = first_line(rest).1;
        } else {
            let (name, value, after) = assignment(rest).map_err(|problem| Fault { line, problem })?;
            variables.insert(name.to_owned(), Variable { line, value: value.to_owned() });
            rest = after;
        }
        rest = rest.trim_start();
    }
    Ok(variables)
}

/// The name and the value that `text` starts with, and what follows them.
fn assignment(text: &str) -> Result<(&str, &str, &str), &'static str> {
    let not_an_assignment = "it is not of the form NAME=value";
    let (left, _) = first_line(text).0.split_once('=').ok_or(not_an_assignment)?;
    let name = match left.split_whitespace().collect::<Vec<_>>()[..] {
        [name] | ["export" | "set", name] => name.trim_start_matches("$env:"),
        _ => return Err(not_an_assignment),
    };
    if !name.chars().all(|c| c.is_alphanumeric() || "_.-".contains(c)) {
        return Err(not_an_assignment);
    }

    let right = &text[left.len() + 1..];
    let mut characters = right.trim_start_matches(|c: char| c.is_whitespace() && c != '\n').chars();
    let Some(quote) = characters.next().and_then(closing_quote) else {
        let (line, after) = first_line(right);
        let comment = line.match_indices('#').find(|(at, _)| line[..*at].ends_with(char::is_whitespace));
        return Ok((name, line[..comment.map_or(line.len(), |(at, _)| at)].trim(), after));
    };
    let quoted = characters.as_str();
    let is_escaped = |at: usize| quote == '"' && quoted[..at].chars().rev().take_while(|&c| c == '\\').count() % 2 == 1;
    let (end, _) = quoted.match_indices(quote).find(|(at, _)| !is_escaped(*at)).ok_or("its quote is never closed")?;
    let (trailing, after) = first_line(&quoted[end + quote.len_utf8()..]);
    match trailing.trim_start().chars().next() {
        None | Some('#' | ';') => Ok((name, &quoted[..end], after)),
        Some(_) => Err("its quotes do not match"),
    }
}

/// Word processors turn quotes into curly ones.
pub fn closing_quote(opening: char) -> Option<char> {
    match opening {
        '"' | '\'' | '`' => Some(opening),
        '“' => Some('”'),
        '‘' => Some('’'),
        _ => None,
    }
}

fn first_line(text: &str) -> (&str, &str) {
    text.split_once('\n').unwrap_or((text, ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_spelling_gives_the_same_value() {
        for text in [
            "KEY=a$b#c=",
            "  export KEY = a$b#c=  # mine\n",
            "set KEY=a$b#c=\nOTHER=two words\n",
            "$env:KEY = \"a$b#c=\";",
            "KEY='a$b#c=' # it's mine",
            "KEY=\u{a0}“a$b#c=”",
            "# KEY=old\nKEY=older\n\nEMPTY=\nKEY=a$b#c=\n",
            "KEY=a$b#c=\nPEM=\"-----\nKEY=inside \\\" \n-----\"\nDIR='C:\\'\n",
        ] {
            assert_eq!(parse(text).unwrap()["KEY"].value, "a$b#c=", "{text:?}");
        }
    }

    #[test]
    fn a_file_may_hold_nothing() {
        assert!(parse("").unwrap().is_empty());
        assert!(parse("\n# nothing\n").unwrap().is_empty());
        assert_eq!(parse("KEY= # later").unwrap()["KEY"].value, "");
    }

    #[test]
    fn a_fault_gives_its_line() {
        for (text, line) in [("A=1\n\nsecret", 3), ("A=1\nB=\"open\nC=3", 2), ("A=\"x\nB=\"y\"", 1), ("a b=c", 1)] {
            assert_eq!(parse(text).unwrap_err().line, line, "{text:?}");
        }
    }
}
