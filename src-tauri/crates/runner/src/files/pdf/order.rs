//! Reading order. A PDF is mostly drawn in it, but footnotes, headers and floated parts may be drawn at any time.

use pdfboss_output::{BBox, Block, Role};

/// So that a page of thousands of scattered words takes no long time.
const FURTHEST_MOVE: usize = 200;

/// Each line of running text becomes a block of its own.
pub fn top_down(blocks: Vec<Block>) -> Vec<Block> {
    let mut parts = Vec::new();
    for block in blocks {
        match block {
            Block::Heading { lines, .. } | Block::Paragraph { lines, .. } => {
                parts.extend(lines.into_iter().map(|line| {
                    let bbox = BBox { x0: line.x, x1: line.end_x, y0: line.y, y1: line.y + line.size / 2.0 };
                    (bbox.clone(), Block::Paragraph { lines: vec![line], bbox, role: Role::Body })
                }))
            }
            Block::List { ref bbox, .. } | Block::Table { ref bbox, .. } => parts.push((bbox.clone(), block)),
        }
    }
    restack(&mut parts);
    parts.into_iter().map(|(_, block)| block).collect()
}

/// Moves each part before those that stand right under it. Columns stand beside each other, and so keep their order.
fn restack<T>(parts: &mut [(BBox, T)]) {
    for at in 1..parts.len() {
        let own = &parts[at].0;
        let before = parts[..at].iter().map(|(area, _)| area).enumerate().rev().take(FURTHEST_MOVE);
        let in_column = before.filter(|(_, other)| other.x0 < own.x1 && own.x0 < other.x1);
        if let Some((first, _)) = in_column.take_while(|(_, other)| other.y1 <= own.y0).last() {
            parts[first..=at].rotate_right(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn order(parts: Vec<(&str, f32, f32, f32)>) -> String {
        let placed = |(name, x0, x1, y0)| (BBox { x0, x1, y0, y1: y0 + 10.0 }, name);
        let mut parts: Vec<_> = parts.into_iter().map(placed).collect();
        restack(&mut parts);
        parts.iter().map(|part| part.1).collect()
    }

    #[test]
    fn what_is_drawn_late_reads_where_it_stands_and_columns_stay_whole() {
        assert_eq!(order(vec![("3", 0., 50., 10.), ("1", 0., 50., 50.), ("2", 0., 50., 30.)]), "123");
        let columns = [("a", 0., 40., 80.), ("b", 0., 40., 20.), ("c", 60., 99., 80.), ("d", 60., 99., 20.)];
        assert_eq!(order(columns.into()), "abcd");
        assert_eq!(order([&columns[..], &[("H", 0., 99., 95.)]].concat()), "Habcd");
    }
}
