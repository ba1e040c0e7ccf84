//! Stage 3: the separator. It is taken from the foot of the file, where no title can mislead.

use super::sheet::Sheet;
use crate::formats::read::fields::Split;

pub(super) fn choose(sheet: &mut Sheet) {
    let allowed = |symbol| sheet.symbols.given(symbol).is_none();
    let mut rows = sheet.rows.iter().rev().filter(|row| !row.trim().is_empty());
    let Some(last) = rows.clone().next() else { return };
    let tabs = Split::Separator(b'\t');
    let found = Split::of(last, allowed).or_else(|| {
        // In a sparse sheet, the tabs of a row with one cell all lie at its ends.
        let sparse = sheet.symbols.empty.is_some() || last.trim().chars().count() == 1;
        let tabbed = last.contains('\t') || rows.clone().any(|row| row.trim().contains('\t'));
        if tabbed && allowed('\t') && sparse {
            return Some(tabs);
        }
        // A footer or a row that was cut short is a fault of that line, not of all the others.
        let mut above = rows
            .by_ref()
            .skip(1)
            .map(|row| Split::of(row, allowed).filter(|split| split.cells(row).count() > 2));
        above.next()?.filter(|&split| above.next() == Some(Some(split)))
    });
    sheet.split = found.unwrap_or(Split::Characters);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_row_decides() {
        assert_eq!(Sheet::of("Hall; east\n0,1\n\n", "").split, Split::Separator(b','));
        assert_eq!(Sheet::of("2, 1\n..", "").split, Split::Characters);
    }

    #[test]
    fn tabs_that_indent_are_no_separator_but_those_of_a_sparse_sheet_are() {
        assert_eq!(Sheet::of("\t0110\n\t0010\t", "").split, Split::Characters);
        assert_eq!(Sheet::of("A\t\tB\n\t#\t", "").split, Split::Separator(b'\t'));
        assert_eq!(Sheet::of("A\t\tB\n#", "").split, Split::Separator(b'\t'));
    }

    #[test]
    fn a_cut_last_row_does_not_hide_the_separator() {
        assert_eq!(Sheet::of("0;1;0\n0;0;0\n0", "").split, Split::Separator(b';'));
    }

    #[test]
    fn a_symbol_of_the_grid_is_no_separator() {
        assert_eq!(Sheet::of("A,,B", ",").split, Split::Characters);
    }
}
