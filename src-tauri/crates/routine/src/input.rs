//! A CSV file with a routine's values, a run for each row, as spreadsheets save it.

use std::path::Path;

use foxhand_platform::text_file::TextFile;
use foxhand_protocol::{
    Code, Error, Result,
    goal::FieldValue,
    text::{quote, shorten},
};

use crate::{placeholders::is_same_name, routine::Routine};

const LARGEST_FILE: u64 = 10_000_000;
const MOST_ROWS: usize = 10_000;
const FAULTS_TOLD: usize = 5;

#[derive(Debug, PartialEq)]
pub struct Input {
    pub rows: Vec<Row>,
    /// The headings that name no parameter.
    pub unused: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub struct Row {
    /// The line of the file on which it begins.
    pub line: u64,
    pub values: Vec<FieldValue>,
}

/// The cells of a row that is not empty, by its line.
type Cells = (u64, Vec<String>);

/// Checks the whole file. `fixed` are the values that every row shares.
pub fn read(path: &Path, routine: &Routine, fixed: &[FieldValue]) -> Result<Input> {
    let text = TextFile::read_up_to(path, LARGEST_FILE)?.text;
    parse(&text, routine, fixed)
        .map_err(|error| Error { message: format!("{}: {}", path.display(), error.message), ..error })
}

fn parse(text: &str, routine: &Routine, fixed: &[FieldValue]) -> Result<Input> {
    let refuse = |message: String| Error::bad_argument(message, "No row was run. Mend the file, and run it again.");
    let wanted: Vec<_> =
        routine.parameters.iter().filter(|name| !fixed.iter().any(|it| is_same_name(&it.name, name))).collect();
    routine.check_names(
        &wanted.iter().map(|name| name.as_str()).chain(fixed.iter().map(|it| &*it.name)).collect::<Vec<_>>(),
    )?;
    if wanted.is_empty() {
        return Err(Error::bad_argument(
            "The routine has no parameter that a row could give.",
            "Run it without --input.",
        ));
    }
    let table = table_in(text, &wanted);
    let Some(((heading_line, headings), rows)) = table.split_first() else { return Err(refuse("It is empty.".into())) };
    let mut columns = Vec::new();
    for name in &wanted {
        match &headings.iter().enumerate().filter(|(_, heading)| is_heading(heading, name)).collect::<Vec<_>>()[..] {
            [(column, _)] => columns.push(*column),
            [] => {
                return Err(refuse(format!(
                    "No column is headed {}; line {heading_line} has {}.",
                    quote(name),
                    quote(&shorten(&headings.join(", "), 200))
                )));
            }
            _ => return Err(refuse(format!("Line {heading_line} has the heading {} twice.", quote(name)))),
        }
    }
    if !(1..=MOST_ROWS).contains(&rows.len()) {
        let code = if rows.is_empty() { Code::BadArgument } else { Code::TooLarge };
        return Err(Error {
            code,
            ..refuse(format!("It has {} rows under its headings, and may have 1 to {MOST_ROWS}.", rows.len()))
        });
    }
    let (mut read, mut faults) = (Vec::new(), Vec::new());
    for (line, cells) in rows.iter().filter(|(_, cells)| cells != headings) {
        let value = |(name, column): (&&String, &usize)| {
            Some(FieldValue { name: (*name).clone(), value: cells.get(*column)?.clone() })
        };
        let values: Option<Vec<_>> =
            wanted.iter().zip(&columns).map(value).chain(fixed.iter().cloned().map(Some)).collect();
        let is_last = Some(line) == rows.last().map(|(last, _)| last);
        let fault = match &values {
            _ if is_last && cells.iter().any(|cell| cell.contains('\n')) && text.matches('"').count() % 2 == 1 => {
                Some("A quotation mark is not closed.".into())
            }
            _ if overflows(cells, headings) => Some(
                "It has more cells than there are headings. Put a value that holds the separator in quotes.".into(),
            ),
            None => Some("It has fewer cells than there are headings.".to_owned()),
            Some(values) if values[..columns.len()].iter().all(|it| it.value.is_empty()) => {
                Some("It has no value for any parameter.".into())
            }
            Some(values) => {
                routine.filled(values).err().map(|error| error.message.replace("The routine was not run. ", ""))
            }
        };
        faults.extend(fault.map(|fault| format!("Line {line}: {fault}")));
        read.push(Row { line: *line, values: values.unwrap_or_default() });
    }
    if !faults.is_empty() {
        if faults.len() > FAULTS_TOLD {
            let more = faults.split_off(FAULTS_TOLD).len();
            faults.push(format!("{more} more lines have faults."));
        }
        return Err(refuse(faults.join(" ")));
    }
    let unused =
        headings.iter().enumerate().filter(|(column, heading)| !columns.contains(column) && !heading.is_empty());
    Ok(Input { rows: read, unused: unused.map(|(_, heading)| heading.clone()).collect() })
}

fn is_heading(cell: &str, name: &str) -> bool {
    is_same_name(cell.trim_end_matches([':', '*']), name)
}

fn overflows(cells: &[String], headings: &[String]) -> bool {
    cells.iter().skip(headings.len()).any(|cell| !cell.is_empty())
}

/// The rows from the headings on, by the separator that shows the most of the wanted headings.
fn table_in(text: &str, wanted: &[&String]) -> Vec<Cells> {
    let named = |cells: &[String]| wanted.iter().filter(|name| cells.iter().any(|cell| is_heading(cell, name))).count();
    let tables = [b'|', b'\t', b';', b','].map(|separator| {
        let mut rows = rows_in(text, separator);
        let best = rows.iter().enumerate().rev().max_by_key(|(_, (_, cells))| {
            (named(cells), if named(cells) == 0 { 0 } else { cells.iter().filter(|cell| !cell.is_empty()).count() })
        });
        rows.drain(..best.map_or(0, |(index, _)| index));
        rows
    });
    let merit = |rows: &Vec<Cells>| {
        rows.first().map(|(_, headings)| {
            (named(headings), headings.len(), !rows.iter().any(|(_, cells)| overflows(cells, headings)))
        })
    };
    tables.into_iter().max_by_key(merit).unwrap_or_default()
}

fn rows_in(text: &str, separator: u8) -> Vec<Cells> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());
    let rows = reader.into_records().flatten().filter(|record| record.iter().any(|cell| !cell.is_empty()));
    // The reader's position is that of the empty lines before a row.
    let line_at = |at: &csv::Position| {
        at.line() + text.as_bytes()[at.byte() as usize..].iter().take_while(|byte| **byte == b'\n').count() as u64
    };
    rows.map(|record| (record.position().map_or(0, line_at), record.iter().map(str::to_owned).collect())).collect()
}

#[cfg(test)]
mod tests {
    use foxhand_protocol::step::Action;

    use super::*;
    use crate::routine::SavedStep;

    fn rows(text: &str, parameters: &[&str]) -> Result<Vec<String>> {
        let mut step = SavedStep::of(Action::Click, None);
        step.step.step.target.label = Some("{name}".into());
        let routine = Routine {
            parameters: parameters.iter().map(|name| (*name).into()).collect(),
            steps: vec![step],
            ..Routine::default()
        };
        let shown = |row: Row| row.values.into_iter().map(|it| it.value).collect::<Vec<_>>().join("/");
        Ok(parse(text, &routine, &[])?.rows.into_iter().map(shown).collect())
    }

    #[test]
    fn files_as_spreadsheets_save_them_give_the_same_rows() {
        for text in [
            "name,price\n\"Oak, small\",\"1,5\"\nÉlm,\n",
            "Spring order;;\n;;\nPRICE;Note; Name \n1,5;x;Oak, small\n;;\n;;Élm\n;;\n",
            "sep=;\nName:;Price\n\nOak, small;1,5\nName:;Price\nÉlm;",
            "Name\n\nname\tprice\nOak, small\t1,5\nÉlm\t\n",
        ] {
            assert_eq!(rows(text, &["name", "price"]).unwrap(), ["Oak, small/1,5", "Élm/"], "{text}");
        }
        assert_eq!(rows("Name\nOak, small\n\"A;b\"\n", &["name"]).unwrap(), ["Oak, small", "A;b"]);
    }

    #[test]
    fn every_fault_is_named_by_its_line_before_any_row_runs() {
        for (text, told) in [
            ("", "It is empty"),
            ("name,prise\nOak,1\n", r#"No column is headed "price"; line 1"#),
            ("name,price,Price\nOak,1,2\n", "twice"),
            ("name,price\n", "0 rows"),
            ("name,price\nOak,1\n\nElm,1,5\n", "Line 4: It has more cells"),
            (
                "name,price\nOak\n,2\n",
                r#"Line 2: It has fewer cells than there are headings. Line 3: The value of "name" is empty"#,
            ),
            ("name,price\nOak,\"1\nElm,2\n", "Line 2: A quotation mark"),
        ] {
            let message = rows(text, &["name", "price"]).unwrap_err().message;
            assert!(message.contains(told), "{message}");
        }
    }
}
