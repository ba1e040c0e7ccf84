//! NumPy arrays.

use rookpath::Grid;
use rookpath::read::{MapFormat, MapReader, Values};

use crate::common::{assert_error, hall, read, walls};

pub fn file(version: u8, descr: &str, fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if fortran { "True" } else { "False" };
    let header = format!("{{'descr': {descr}, 'fortran_order': {order}, 'shape': {shape}, }}   \n");
    let len = (header.len() as u32).to_le_bytes();
    [
        b"\x93NUMPY",
        &[version, 0][..],
        &len[..if version == 1 { 2 } else { 4 }],
        header.as_bytes(),
        data,
    ]
    .concat()
}

#[test]
fn every_type_order_and_version() {
    // Each type's 1, least significant byte first.
    let mut types = vec![
        ("b1".to_owned(), vec![1]),
        ("f2".to_owned(), vec![0, 0x3c]),
        ("f4".to_owned(), 1_f32.to_le_bytes().to_vec()),
        ("f8".to_owned(), 1_f64.to_le_bytes().to_vec()),
    ];
    for size in [1, 2, 4, 8] {
        types.extend(
            ["i", "u"].map(|kind| (format!("{kind}{size}"), 1_u64.to_le_bytes()[..size].to_vec())),
        );
    }
    for (name, mut one) in types {
        for endian in ['<', '>'] {
            for (fortran, version) in [(false, 1), (true, 1), (false, 2), (true, 3)] {
                let index = |at: usize| if fortran { at % 3 * 5 + at / 3 } else { at };
                let item = |at| one.iter().map(move |&byte| byte * u8::from(walls()[index(at)]));
                let data: Vec<_> = (0..15).flat_map(item).collect();
                let descr = format!("'{}{name}'", if one.len() == 1 { '|' } else { endian });
                let map = read(&file(version, &descr, fortran, "(3, 5)", &data)).unwrap();
                assert_eq!((map.grid(), map.format()), (&hall(), MapFormat::Npy), "{descr}");
                assert_eq!(map.guessed_values(), Some(Values::Walls));
            }
            one.reverse();
        }
    }
}

#[test]
fn numbers_mean_what_they_do_in_text() {
    let array = |numbers: [f64; 3]| {
        file(1, "'>f8'", false, "(1, 3)", &numbers.map(f64::to_be_bytes).concat())
    };
    let expected = Grid::from_weights(3, 1, &[2.5, 0.0, 1.0]).unwrap();
    assert_eq!(read(&array([2.5, f64::NAN, 1.0])).unwrap().grid(), &expected);
    assert_error(read(&array([2.5, 0.0, 1.0])), &["`values(weights)`"]);
    let weights = MapReader::new().values(Values::Weights);
    assert_eq!(weights.read(&array([2.5, 0.0, 1.0])[..], "map").unwrap().grid(), &expected);
    assert_error(read(&array([1.0, 1e300, 1.0])), &["1e300", "limit", "1,0"]);
    assert_eq!(read(&file(1, "'|b1'", false, "(1, 2)", &[1, 1])).unwrap().grid().free_count(), 0);
}

#[test]
fn other_arrays_are_refused() {
    for (descr, shape, cause) in [
        ("'|u1'", "(4,)", "1 dimension,"),
        ("'|u1'", "(1, 2, 2)", "3 dimensions"),
        ("'|u1'", "(0, 2)", "no cells"),
        ("'<i8'", "(3, 2)", "cut short"),
        ("'<c8'", "(1, 1)", "'<c8'"),
        ("'<U1'", "(1, 1)", "'<U1'"),
        ("'|O'", "(1, 1)", "'|O'"),
        ("[('a', '|u1')]", "(1, 1)", "records"),
    ] {
        assert_error(read(&file(1, descr, false, shape, &[0; 16])), &[cause]);
    }
}

#[test]
fn any_byte_but_zero_is_true() {
    let map = read(&file(1, "'|b1'", false, "(1, 3)", &[0, 255, 1])).unwrap();
    assert_eq!(map.into_grid(), Grid::from_walls(3, 1, &[false, true, true]).unwrap());
}

#[test]
fn a_given_number_matches_its_narrow_float() {
    let bytes =
        file(1, "'<f4'", false, "(1, 2)", &[0.1_f32, 0.0004].map(f32::to_le_bytes).concat());
    let reader = MapReader::new().blocked_value(0.1);
    assert!(
        crate::common::notes(&reader.read(&bytes[..], "map").unwrap()).contains("`weight_scale`")
    );
    let map = reader.weight_scale(1e4).read(&bytes[..], "map").unwrap();
    assert_eq!(map.into_grid(), Grid::from_weights(2, 1, &[0.0, 4.0]).unwrap());
    assert_error(MapReader::new().blocked("17").read(&bytes[..], "map"), &["`blocked_value`"]);
}
