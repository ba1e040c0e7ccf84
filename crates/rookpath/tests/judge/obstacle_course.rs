use fastrand::Rng;
use rookpath::judge::obstacle_course;

use crate::{Pieces, damaged, sample};

fn judge(text: &str) -> Result<Option<u64>, String> {
    obstacle_course(text.as_bytes(), "in").map_err(|error| error.to_string())
}

/// Each round slides along rows and columns from all the cells reached so far.
fn fewest_turns(cells: &[u8], side: usize) -> Option<u64> {
    let mut reached: Vec<_> = cells.iter().map(|&cell| cell == b'A').collect();
    (0..cells.len() as u64).find(|_| {
        for from in (0..cells.len()).filter(|&at| reached[at]).collect::<Vec<_>>() {
            for (dx, dy) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
                let (mut x, mut y) = (from % side, from / side);
                while x < side && y < side && cells[y * side + x] != b'x' {
                    reached[y * side + x] = true;
                    (x, y) = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
                }
            }
        }
        cells.iter().zip(&reached).any(|(&cell, &reached)| cell == b'B' && reached)
    })
}

#[test]
#[ignore = "needs ROOKPATH_DATA"]
fn the_contests_sample() {
    let (input, answer) = sample("obstacle");
    assert_eq!(obstacle_course(input, "sample"), Ok(Some(answer)));
}

#[test]
fn any_white_space_or_none() {
    let pasture = "5\n. . B x .\n. x x A .\n. . . x .\n. x . . .\n. . x . .\n";
    for text in [
        pasture.to_owned(),
        pasture.replace([' ', '\n'], ""),
        pasture.replace('\n', "\r\n").to_uppercase(),
        format!("\u{feff}{}\u{1a}", pasture.replace(' ', "\t").to_lowercase()),
    ] {
        assert_eq!(judge(&text), Ok(Some(6)));
    }
}

#[test]
fn random_pastures_agree_with_a_plain_search() {
    let mut random = Rng::with_seed(1);
    for _ in 0..300 {
        let side = random.usize(2..14);
        let mut cells: Vec<_> = (0..side * side).map(|_| random.choice(*b"..x").unwrap()).collect();
        cells[..2].copy_from_slice(b"AB");
        random.shuffle(&mut cells);
        let input = [format!("{side}\n").as_bytes(), &cells].concat();
        assert_eq!(
            obstacle_course(Pieces(&input, random.fork()), "in"),
            Ok(fewest_turns(&cells, side))
        );
    }
}

#[test]
fn faults_name_their_cause_and_line() {
    for (text, expected) in [
        ("", "in, line 1, column 1: the input ends before the size N"),
        ("0\n", "in, line 1, column 1: the size N must be a positive whole number"),
        (
            "\n99999999999999999999999\n",
            "in, line 2, column 1: the size N, '99999999999999999999999', is over",
        ),
        ("60000\n", "in, line 1: a grid 60000 wide and 60000 high is over"),
        ("2\nA.\nB\n\n", "in, line 3, column 2: the input ends after 3 of"),
        ("2\nA.\nB..", "in, line 3, column 3: the input goes on"),
        ("2\rA.\rBa", "in, line 3, column 2: a second start"),
        ("2\r\nA.\r\n█B", "in, line 3, column 1: '█' is no cell"),
        ("2\nA.\n..", "in, line 1: the grid that begins here has no goal"),
    ] {
        let error = judge(text).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn damaged_input_gets_an_answer_or_a_line() {
    for bytes in damaged("3\nA . x\n. x .\n. . B\n") {
        match obstacle_course(&bytes[..], "in") {
            Ok(turns) => assert!(turns < Some(5)),
            Err(error) => assert!(error.location().line().is_some(), "{error}"),
        }
    }
}
