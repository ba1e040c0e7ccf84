//! Stage 2: rows that were pasted from a program, as lists or as strings in a list.

use super::sheet::Sheet;
use super::text::first_line;
use crate::formats::read::fault::offset_in;
use crate::formats::read::fields::Split;
use crate::geometry::{Result, counted, memory};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    /// No brackets: each line is a row.
    Lines,
    /// `[[0, 1], [1, 0]]`, `[0 1; 1 0]`, or `[0, 1]` on each line.
    Lists,
    /// `["A.", ".B"]`.
    Strings,
}

const OPENERS: [char; 3] = ['[', '{', '('];
const QUOTES: [char; 2] = ['"', '\''];

pub(super) fn find_rows<'a>(sheet: &mut Sheet<'a>, body: &'a str) -> Result<Form> {
    let form = if let Some(list) = find_list(sheet, body, opens_row) {
        let rest = take_rows(sheet, list)?;
        if let Some(second) = find_list(sheet, rest, opens_row) {
            return Err(sheet.fault("a second list of rows; keep only the grid", second));
        }
        note_outside(sheet, body, list, rest);
        Form::Lists
    } else if take_matrix(sheet, body)? || take_bracketed_lines(sheet, body)? {
        Form::Lists
    } else if let Some(list) = find_list(sheet, body, opens_string) {
        let rest = take_rows(sheet, list)?;
        note_outside(sheet, body, list, rest);
        return Ok(Form::Strings);
    } else {
        return Ok(Form::Lines);
    };
    let commas = sheet.rows.iter().any(|row| row.contains(','));
    sheet.split = if commas { Split::Separator(b',') } else { Split::Spaces };
    for row in &mut sheet.rows {
        *row = row.trim_end().strip_suffix(',').unwrap_or(row);
    }
    Ok(form)
}

fn opens_row(opener: u8, inside: &str) -> bool {
    // The parenthesis of `array([[0, 1]])` opens a call, and that of `((0, 1), (1, 0))` a list.
    let starts_cell = |c: char| c.is_ascii_digit() || QUOTES.contains(&c) || "-TF".contains(c);
    match opener {
        b'(' => {
            inside.strip_prefix('(').is_some_and(|row| row.trim_start().starts_with(starts_cell))
        }
        b'[' => inside.starts_with(['[', '(']),
        _ => inside.starts_with('{'),
    }
}

fn opens_string(opener: u8, inside: &str) -> bool {
    // In braces, a string before a colon is a key.
    let is_key =
        || inside[1..].split('"').nth(1).is_none_or(|rest| rest.trim_start().starts_with(':'));
    opener == b'[' && inside.starts_with(QUOTES)
        || opener == b'{' && inside.starts_with('"') && !is_key()
}

/// The text from the first bracket whose inside `fits`, and that is no symbol or comment.
fn find_list<'a>(sheet: &Sheet, text: &'a str, fits: fn(u8, &str) -> bool) -> Option<&'a str> {
    let mut from = 0;
    loop {
        let at = from + memchr::memchr3(b'[', b'{', b'(', &text.as_bytes()[from..])?;
        let (opener, inside) = (text.as_bytes()[at], skip_filler(&text[at + 1..]));
        from = offset_in(text, inside);
        if sheet.symbols.given(opener.into()).is_none() && fits(opener, inside) {
            let line = text[..at].rsplit(['\n', '\r']).next().unwrap_or_default().trim_start();
            if !is_comment(line) {
                return Some(&text[at..]);
            }
            from = offset_in(text, first_line(&text[at..]).1);
        }
    }
}

/// Passes white space, commas, comments and Rust's `vec!`.
fn skip_filler(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        if is_comment(text) {
            text = first_line(text).1;
        } else {
            return text.strip_prefix("vec!").unwrap_or(text);
        }
    }
}

fn is_comment(text: &str) -> bool {
    text.starts_with('#') || text.starts_with("//")
}

/// Notes whole lines around a list, which may be the grid that was meant.
fn note_outside(sheet: &mut Sheet, body: &str, list: &str, rest: &str) {
    let before = body[..offset_in(body, list)].rsplit(['\n', '\r']).skip(1);
    let lines = before.chain(rest.split(['\n', '\r']).skip(1));
    let count = lines.filter(|line| !line.trim().is_empty()).count();
    if count > 0 {
        sheet.note(format!("ignored {} outside the brackets", counted(count, "line")));
    }
}

fn closer(opener: char) -> char {
    match opener {
        '[' => ']',
        '{' => '}',
        '(' => ')',
        quote => quote,
    }
}

/// Takes the rows of the list that `list` starts with, and gives the text after it.
fn take_rows<'a>(sheet: &mut Sheet<'a>, list: &'a str) -> Result<&'a str> {
    let end = closer(list.as_bytes()[0].into());
    let mut rest = skip_filler(&list[1..]);
    let strings = rest.starts_with(QUOTES);
    let openers: &[char] = if strings { &QUOTES } else { &OPENERS };
    loop {
        let opener = match rest.chars().next() {
            Some(symbol) if symbol == end => return Ok(&rest[1..]),
            Some(symbol) if openers.contains(&symbol) => symbol,
            None => {
                return Err(
                    sheet.fault("this bracket is never closed; the file may be cut short", list)
                );
            }
            _ if rest.starts_with("...") => return Err(sheet.fault(ELIDED, rest)),
            _ => return Err(sheet.fault(format!("expected a row or the closing {end}"), rest)),
        };
        let inside = &rest[1..];
        if !strings && inside.trim_start().starts_with(OPENERS) {
            let cause = "these brackets are nested three deep, but a grid has two dimensions";
            return Err(sheet.fault(cause, inside.trim_start()));
        }
        let Some((row, after)) = inside.split_once(closer(opener)) else {
            return Err(sheet.fault("this row is never closed; the file may be cut short", rest));
        };
        if let Some(at) = row.find("...").filter(|_| !strings) {
            return Err(sheet.fault(ELIDED, &row[at..]));
        } else if !strings && row.trim().is_empty() {
            return Err(sheet.fault("this row has no cells", rest));
        }
        memory::push(&mut sheet.rows, row)?;
        rest = skip_filler(after);
    }
}

const ELIDED: &str = "'...' stands for cells that were not printed; save the array with numpy.save";

/// Takes a whole text like `map = [0 1; 1 0];`, as in MATLAB and Julia.
fn take_matrix<'a>(sheet: &mut Sheet<'a>, body: &'a str) -> Result<bool> {
    let inside = body.trim_end().trim_end_matches(';').strip_suffix(']');
    let Some((before, inside)) = inside.and_then(|text| text.split_once('[')) else {
        return Ok(false);
    };
    let opens = before.trim().is_empty() || before.trim_end().ends_with('=');
    if !opens || !inside.contains(';') || inside.contains(']') || sheet.symbols.given('[').is_some()
    {
        return Ok(false);
    }
    for row in inside.split([';', '\n', '\r']).filter(|row| !row.trim().is_empty()) {
        memory::push(&mut sheet.rows, row)?;
    }
    note_outside(sheet, body, inside, "");
    Ok(true)
}

/// Takes two or more lines like `[0, 1]`, or one that cannot be a list of strings.
fn take_bracketed_lines<'a>(sheet: &mut Sheet<'a>, mut body: &'a str) -> Result<bool> {
    let mut rows = Vec::new();
    while !body.is_empty() {
        let line;
        (line, body) = first_line(body);
        let line = line.trim().trim_end_matches(',');
        match line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
            Some(row) if !row.contains(']') => memory::push(&mut rows, row)?,
            _ if line.is_empty() => {}
            _ => return Ok(false),
        }
    }
    let is_grid = match rows[..] {
        [] => false,
        [row] => !row.trim_start().starts_with(QUOTES),
        _ => true,
    } && sheet.symbols.given('[').is_none();
    if is_grid {
        sheet.rows = rows;
    }
    Ok(is_grid)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(text: &str) -> Result<(Form, String)> {
        let mut sheet = Sheet::new(text, &Default::default())?;
        find_rows(&mut sheet, text).map(|form| (form, sheet.shown()))
    }

    #[test]
    fn lists_in_several_languages() {
        for text in [
            "[[0,1],[1,0]]",
            "grid = [  # the hall [east]\n  [0, 1],  # top\n  [1, 0,],\n]\nstart = (0, 0)",
            "array([[0, 1],\n       [1, 0]], dtype=uint8)",
            "[[0\n  1]\n [1 0]]",
            "int grid[2][2] = {{0, 1}, {1, 0}};",
            "((0, 1), (1, 0))",
            "# old = [[1, 1]]\nnew = [[0, 1], [1, 0]]",
            "vec![vec![0, 1], vec![1, 0]]",
            "{\"tags\": [\"a\"], \"grid\": [[\"0\", \"1\"], [\"1\", \"0\"]]}",
            "[0, 1]\n[1, 0]\n",
        ] {
            assert_eq!(rows(text), Ok((Form::Lists, "0,1/1,0".into())), "{text}");
        }
        assert_eq!(rows("maze = ['#A', \"B#\"]"), Ok((Form::Strings, "#,A/B,#".into())));
        assert_eq!(rows("Hall (east) [v2]\n..").unwrap().0, Form::Lines);
    }

    #[test]
    fn a_list_that_is_not_one_whole_grid_is_refused() {
        for (text, cause) in [
            ("[[0,1],[1,0]", "never closed"),
            ("[[0,1],[1,", "never closed"),
            ("[[[0]]]", "three deep"),
            ("[[0 ... 1]]", "not printed"),
            ("[[0 1]\n ...\n [0 1]]", "not printed"),
            ("[[0, 1], 5]", "expected a row"),
            ("[[0, 1], []]", "no cells"),
            ("a = [[0]]\nb = [[1]]", "second list"),
        ] {
            assert!(rows(text).unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
