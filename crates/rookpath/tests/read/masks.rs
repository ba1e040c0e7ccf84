//! Nav2's filter masks.

use std::fs;

use image::{GrayAlphaImage, ImageFormat};
use rookpath::read::Mask;
use rookpath::{Cell, Grid, Result, Terrain};

use crate::common::{assert_error, folder, saved};
use crate::images::encoded;

const PLACE: &str = "image: mask.png\nresolution: 1\norigin: [0, 0, 0]\n";
const SCALE: &str = "mode: scale\nfree_thresh: 0\noccupied_thresh: 1\n";

/// One row of greys, whose last is black but a little transparent.
fn mask(test: &str, yaml: impl AsRef<[u8]>) -> Result<Mask> {
    let folder = folder(test);
    let mut pixels = [255, 191, 128, 50, 3, 1, 0].map(|grey| [grey, 255]).concat();
    pixels.extend([0, 254]);
    let image = GrayAlphaImage::from_raw(8, 1, pixels).unwrap();
    fs::write(folder.join("mask.png"), encoded(image, ImageFormat::Png)).unwrap();
    fs::write(folder.join("mask.yaml"), yaml).unwrap();
    Mask::load(folder.join("mask.yaml"))
}

/// One row of cells with this weight, from the origin on.
fn floor(cells: u32, resolution: f64, weight: f64) -> Grid {
    let mut grid = Grid::from_fn(cells, 1, |_| Terrain::Free(weight)).unwrap();
    grid.set_frame(resolution, [0.0; 3]).unwrap();
    grid
}

fn walls(grid: &Grid) -> String {
    (0..grid.width()).map(|x| if grid.is_free(Cell::new(x, 0)) { '.' } else { '#' }).collect()
}

#[test]
fn only_occupied_pixels_keep_out() {
    for (keys, expected) in [
        ("", "...####.."),
        (SCALE, ".....##.."),
        ("negate: 1", "##......."),
        ("mode: raw", "........."),
    ] {
        for file in saved(&format!("{PLACE}{keys}")) {
            let mask = mask("keep_out", file).unwrap();
            assert_eq!(
                walls(&floor(9, 1.0, 1.0).with_keep_out(&mask).unwrap()),
                expected,
                "{keys}"
            );
        }
    }
}

#[test]
fn a_mask_has_its_own_origin_and_resolution() {
    let mask = mask("own_frame", "image: mask.png\nresolution: 0.5\norigin: [-1, 0, 0]").unwrap();
    assert_eq!(walls(&floor(12, 0.25, 1.0).with_keep_out(&mask).unwrap()), "..########..");
    // The centres of these cells lie above it.
    assert_eq!(walls(&floor(3, 1.5, 1.0).with_keep_out(&mask).unwrap()), "...");
}

#[test]
fn a_speed_mask_divides_weights_and_frees_nothing() {
    let weights = |grid: Grid| -> Vec<_> {
        let weight =
            |x| if let Some(Terrain::Free(it)) = grid.terrain(Cell::new(x, 0)) { it } else { 0.0 };
        (0..grid.width()).map(weight).collect()
    };
    let (mut grid, scale) = (floor(9, 1.0, 3.0), mask("speed", format!("{PLACE}{SCALE}")).unwrap());
    // The shares are 100, 75, 50, 20 and 1 percent, twice none, and an unknown one.
    assert_eq!(
        weights(grid.with_speed_mask(&scale).unwrap()),
        [3.0, 4.0, 6.0, 15.0, 300.0, 3.0, 3.0, 3.0, 3.0]
    );
    grid.block(Cell::new(2, 0)).unwrap();
    let raw = mask("speed", format!("{PLACE}mode: raw")).unwrap();
    assert_eq!(
        weights(grid.with_speed_mask(&raw).unwrap())[..7],
        [3.0, 3.0, 0.0, 6.0, 3.093, 3.03, 3.0]
    );
    assert_eq!(walls(&grid.with_speed_mask(&scale).unwrap()), "..#......");
    assert_error(floor(9, 1.0, 2e4).with_speed_mask(&scale), &["over the limit", "at 4,0"]);
}

#[test]
fn faults_name_the_file_and_the_cause() {
    assert_error(
        mask("mask_faults", "image: mask.png\norigin: [0, 0, 0]"),
        &["mask.yaml", "resolution"],
    );
    assert_error(
        mask("mask_faults", PLACE.replace("mask.png", "gone.png")),
        &["mask.yaml", "line 1", "gone.png"],
    );
    let good = mask("mask_faults", PLACE).unwrap();
    assert_error(Mask::load(good.image_path()), &["mask.png", "give the YAML file"]);
    assert_error(
        Grid::new(2, 2).unwrap().with_keep_out(&good),
        &["`keep_out` needs a map with a resolution"],
    );
}
