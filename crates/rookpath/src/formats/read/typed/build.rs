//! Stage 9: the cells become a grid with markers and lanes.

use super::sheet::Sheet;
use super::survey::Content;
use crate::api::Grid;
use crate::formats::read::symbols::Meaning;
use crate::formats::read::values::Numbers;
use crate::geometry::{Cell, Result, memory};
use crate::map::{MapBuilder, Terrain};

pub(super) fn grid(sheet: &Sheet, width: usize, numbers: &Numbers) -> Result<Grid> {
    let builder = MapBuilder::new(width as u64, sheet.rows.len() as u64);
    let mut builder = builder.map_err(|error| error.on_line(sheet.line(sheet.rows[0])))?;
    let empty = sheet.symbols.given_empty().unwrap_or(Meaning::Floor).terrain();
    let classify = sheet.classifier();
    let terrain = |content| match content {
        Some(Content::Number(number)) => numbers.terrain(number),
        Some(Content::Symbol(meaning)) => meaning.terrain(),
        _ => empty,
    };
    // For each byte, whether it is a wall or plain floor, if it is either.
    let is_free: [_; 256] = std::array::from_fn(|byte| {
        match sheet.classify(char::from(byte as u8).to_string().trim_matches(' ')) {
            Some(Content::Symbol(Meaning::Start | Meaning::Goal | Meaning::Lane(_))) => None,
            content => match terrain(content) {
                Terrain::Free(1.0) => Some(true),
                Terrain::Free(0.0) | Terrain::Blocked => Some(false),
                _ => None,
            },
        }
    });
    let (mut starts, mut goals, mut bytes) = (Vec::new(), Vec::new(), Vec::new());
    let mut lanes = Vec::new();
    for (y, &row) in (0..).zip(&sheet.rows) {
        if sheet.pack(row, &mut bytes) {
            bytes.resize(width, b' ');
            if bytes.iter().all(|&byte| is_free[usize::from(byte)].is_some()) {
                builder.set_row(y, &bytes, |&byte| is_free[usize::from(byte)] == Some(true));
                continue;
            }
        }
        let mut cells = sheet.cells(row);
        for cell in (0..width as u32).map(|x| Cell::new(x, y)) {
            let text = cells.next().unwrap_or(&row[..0]);
            let content = classify(text);
            match content {
                Some(Content::Symbol(Meaning::Start)) => memory::push(&mut starts, cell)?,
                Some(Content::Symbol(Meaning::Goal)) => memory::push(&mut goals, cell)?,
                Some(Content::Symbol(Meaning::Lane(way))) => memory::push(&mut lanes, (cell, way))?,
                _ => {}
            }
            let set = builder.set(cell, terrain(content));
            set.map_err(|error| sheet.locate(numbers.explain(error), text))?;
        }
    }
    let mut grid = Grid::built(builder)?;
    grid.set_markers(&starts, &goals)?;
    lanes.into_iter().try_for_each(|(cell, way)| grid.one_way(cell, way))?;
    Ok(grid)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markers_and_missing_cells_are_free_with_weight_one() {
        let built = grid(&Sheet::of("A,2.5,#\n0,B", ""), 3, &Numbers::default()).unwrap();
        let mut expected = Grid::from_weights(3, 2, &[1.0, 2.5, 0.0, 0.0, 1.0, 1.0]).unwrap();
        expected.set_markers(&[Cell::new(0, 0)], &[Cell::new(1, 1)]).unwrap();
        assert_eq!(built, expected);
    }

    #[test]
    fn a_weight_over_the_limit_is_located() {
        let error = grid(&Sheet::of("1,1e300", ""), 2, &Numbers::default()).unwrap_err();
        assert!(error.to_string().starts_with("line 1, column 3: the weight 1e300 is over"));
    }
}
