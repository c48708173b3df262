//! Writes rows as CSV or JSON.

use std::{
    borrow::Cow,
    path::{Path, PathBuf},
};

use foxhand_platform::paths::save_new;
use foxhand_protocol::{Error, Result};
use serde::{Serialize, Serializer};

use super::table::Table;
use crate::call::Call;

/// Without it, Excel takes UTF-8 for the system's own encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone, Copy)]
pub enum Format {
    Csv,
    Json,
}

impl Format {
    pub fn of(path: &str) -> Result<Self> {
        match Path::new(path.trim()).extension().map(std::ffi::OsStr::to_ascii_lowercase) {
            Some(ending) if ending == "csv" => Ok(Self::Csv),
            Some(ending) if ending == "json" => Ok(Self::Json),
            _ => {
                Err(Error::bad_argument("`path` ends neither in .csv nor in .json.", "Name a file with one of these."))
            }
        }
    }
}

pub struct RowFile {
    path: PathBuf,
    format: Format,
}

impl RowFile {
    /// Fails if the path rules forbid the place.
    pub fn new(call: &Call, typed: &str) -> Result<Self> {
        Ok(Self { format: Format::of(typed)?, path: call.path_rules()?.for_write(typed)? })
    }

    /// Returns where the file went, which is beside one that had its name.
    pub fn write(&self, table: &Table) -> Result<PathBuf> {
        let bytes = match self.format {
            Format::Csv => csv(table).map_err(Error::internal)?,
            Format::Json => {
                let objects: Vec<_> = table.rows.iter().map(|row| Object(&table.names, row)).collect();
                serde_json::to_vec_pretty(&objects).map_err(Error::internal)?
            }
        };
        save_new(&self.path, &bytes)
    }
}

struct Object<'a>(&'a [String], &'a [String]);

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().zip(self.1))
    }
}

fn csv(table: &Table) -> csv::Result<Vec<u8>> {
    let mut bytes = BYTE_ORDER_MARK.as_bytes().to_vec();
    // A spreadsheet may also part cells at a semicolon or a tab, unless it stands in quotes.
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(&mut bytes);
    for row in [&table.names].into_iter().chain(&table.rows) {
        writer.write_record(row.iter().map(|cell| inert(cell).into_owned()))?;
    }
    writer.flush()?;
    drop(writer);
    Ok(bytes)
}

/// Puts an apostrophe before what a spreadsheet would take for a formula.
fn inert(cell: &str) -> Cow<'_, str> {
    let start = cell.trim_start();
    let is_formula = match start.strip_prefix(['-', '+']) {
        Some(rest) => !is_amount(rest) || (start.starts_with('+') && is_phone_number(rest)),
        None => start.starts_with(['=', '@', '＝', '＋', '－', '＠']),
    };
    if is_formula { format!("'{cell}").into() } else { cell.into() }
}

fn is_amount(text: &str) -> bool {
    text.chars().all(|character| character.is_ascii_digit() || " .,%$€£¥".contains(character))
}

fn is_phone_number(text: &str) -> bool {
    text.len() > 6 && text.chars().all(|character| character.is_ascii_digit() || character == ' ')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_stays_text_and_a_number_stays_a_number() {
        for formula in ["=1+1", " =A1", "@SUM(A1)", "-1+1", "+cmd|' /C calc'!A0", "-A1", "+44 20 7946 0000"] {
            assert_eq!(inert(formula), format!("'{formula}"));
        }
        for harmless in ["-4.50", "+3.2%", "-$1,200.00", "-4,50 €", "-", "a=b", "2024-01-05", ""] {
            assert_eq!(inert(harmless), harmless);
        }
    }
}
