//! From the fields of each row to named columns.

use std::collections::{HashMap, HashSet};

use foxhand_protocol::{page::Field, text::shorten, without_credentials};
use foxhand_render::from_root;

/// In a reply. A file gets all of a cell.
const LONGEST_CELL: usize = 1000;
/// Fields in still other places share one last column.
const MOST_COLUMNS: usize = 500;

pub struct Table {
    /// No two are the same.
    pub names: Vec<String>,
    pub rows: Vec<Vec<String>>,
    holds_links: Vec<bool>,
}

#[derive(Default)]
struct Column {
    name: String,
    /// Its place without classes, which may only tell a state.
    shape: String,
    /// By the number of their row.
    fields: Vec<(usize, Field)>,
}

impl Table {
    pub fn new(rows: Vec<Vec<Field>>) -> Self {
        let mut table = Self { names: Vec::new(), rows: vec![Vec::new(); rows.len()], holds_links: Vec::new() };
        for (number, column) in (1..).zip(join_variants(columns(rows))) {
            let (mut texts, mut links) = (vec![String::new(); table.rows.len()], vec![String::new(); table.rows.len()]);
            for (row, field) in column.fields {
                append(&mut texts[row], ", ", &field.text);
                append(&mut links[row], " ", &field.links.join(" "));
            }
            let has_texts = texts.iter().any(|text| !text.is_empty());
            let is_heading = column.shape.parse::<u32>().is_ok() && !column.name.is_empty();
            let mut name = if column.name.is_empty() { format!("column {number}") } else { column.name };
            if has_texts || is_heading {
                name = table.add(&name, texts, column.shape.ends_with('@'));
            }
            if links.iter().any(|link| !link.is_empty()) {
                table.add(&format!("{name} link"), links, true);
            }
        }
        table
    }

    /// Returns the name that the column got.
    fn add(&mut self, wanted: &str, cells: Vec<String>, holds_links: bool) -> String {
        let (mut name, mut number) = (wanted.to_owned(), 1);
        while self.names.contains(&name) {
            number += 1;
            name = format!("{wanted} {number}");
        }
        self.names.push(name.clone());
        self.holds_links.push(holds_links);
        for (row, cell) in self.rows.iter_mut().zip(cells) {
            row.push(cell);
        }
        name
    }

    /// As many rows as fit, and their number. Links within the page's site begin at its root.
    pub fn markdown(&self, page_url: &str, most_rows: usize, most_chars: usize) -> (String, usize) {
        let line = |cells: &[String]| {
            let shown = cells.iter().zip(&self.holds_links).map(|(cell, holds_links)| {
                let link = |link| without_credentials(from_root(link, page_url));
                let links = || cell.split(' ').map(link).collect::<Vec<_>>().join(" ");
                let text = if *holds_links { links() } else { shorten(cell, LONGEST_CELL) };
                text.replace('|', "\\|").replace('\n', "<br>")
            });
            format!("| {} |\n", shown.collect::<Vec<_>>().join(" | "))
        };
        let mut text = format!("{}|{}\n", line(&self.names), " --- |".repeat(self.names.len()));
        let (mut length, mut shown) = (text.chars().count(), 0);
        for row in self.rows.iter().take(most_rows).map(|row| line(row)) {
            length += row.chars().count();
            if length > most_chars {
                break;
            }
            text += &row;
            shown += 1;
        }
        (text, shown)
    }
}

fn append(cell: &mut String, separator: &str, text: &str) {
    if !cell.is_empty() && !text.is_empty() {
        cell.push_str(separator);
    }
    cell.push_str(text);
}

/// In the order in which they stand in their rows.
fn columns(rows: Vec<Vec<Field>>) -> Vec<Column> {
    let lists = places_of_lists(&rows);
    let (mut columns, mut order) = (Vec::<Column>::new(), Vec::new());
    let mut known = HashMap::new();
    for (row, fields) in rows.into_iter().enumerate() {
        let (mut counts, mut previous) = (HashMap::<String, u32>::new(), None);
        for mut field in fields {
            let place = std::mem::take(&mut field.place);
            let count = counts.entry(place.clone()).or_default();
            *count += u32::from(!lists.contains(&place));
            let mut key = (place, *count);
            if columns.len() >= MOST_COLUMNS && !known.contains_key(&key) {
                (key, field.name) = (Default::default(), "other".into());
            }
            let column = *known.entry(key).or_insert_with_key(|(place, _)| {
                let shape = place.split('>').map(|part| part.split('.').next().unwrap_or_default());
                let shape = shape.collect::<Vec<_>>().join(">");
                let after = order.iter().position(|column| Some(*column) == previous);
                order.insert(after.map_or(0, |after| after + 1), columns.len());
                columns.push(Column { name: field.name.clone(), shape, fields: Vec::new() });
                columns.len() - 1
            });
            previous = Some(column);
            columns[column].fields.push((row, field));
        }
    }
    order.into_iter().map(|column| std::mem::take(&mut columns[column])).collect()
}

/// Where rows have several like parts, and not all equally many, as with tags. Those share a cell.
fn places_of_lists(rows: &[Vec<Field>]) -> HashSet<String> {
    let mut sizes = HashMap::<&str, HashSet<usize>>::new();
    for row in rows {
        let mut counts = HashMap::<&str, usize>::new();
        for field in row.iter().filter(|field| field.place.contains('>')) {
            *counts.entry(&field.place).or_default() += 1;
        }
        for (place, count) in counts {
            sizes.entry(place).or_default().insert(count);
        }
    }
    let is_plain = |place: &str| [">div", ">span", ">p", ">#"].iter().any(|tag| place.ends_with(tag));
    let is_list = |place: &str, sizes: &HashSet<usize>| sizes.len() > if is_plain(place) { 2 } else { 1 };
    sizes.into_iter().filter(|(place, sizes)| is_list(place, sizes)).map(|(place, _)| place.into()).collect()
}

/// Neighbours that differ only in a class and never share a row, such as `.open` and `.closed`, are one column.
fn join_variants(columns: Vec<Column>) -> Vec<Column> {
    let mut joined: Vec<Column> = Vec::new();
    for column in columns {
        let is_variant = |last: &&mut Column| {
            let taken: HashSet<_> = last.fields.iter().map(|(row, _)| row).collect();
            last.shape == column.shape && !column.fields.iter().any(|(row, _)| taken.contains(row))
        };
        match joined.last_mut().filter(is_variant) {
            Some(last) => {
                if last.name != column.name {
                    last.name = last.name.split(' ').find(|word| column.name.contains(word)).unwrap_or("text").into();
                }
                last.fields.extend(column.fields);
            }
            None => joined.push(column),
        }
    }
    joined
}
