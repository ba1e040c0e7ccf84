//! The flags that change the grid, in the order in which they apply.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use rookpath::{Heading, Headings, Shape};

use crate::args::values::{Area, Directed, one_of, size};

const HEADING: &str = "Changes to the grid (an AREA is X,Y or X0,Y0:X1,Y1; its flag may repeat)";

#[derive(Args)]
pub struct ChangeArgs {
    /// Block a cell, or the rectangle between two corners
    #[arg(long, value_name = "AREA", allow_hyphen_values = true, help_heading = HEADING)]
    pub block: Vec<Area>,

    /// Block the cells on the occupied pixels of a Nav2 keep-out mask
    #[arg(long, value_name = "MASK.yaml", value_hint = ValueHint::FilePath, help_heading = HEADING)]
    pub keep_out: Option<PathBuf>,

    /// Divide each weight by the share of full speed that a Nav2 speed mask allows
    #[arg(long, value_name = "MASK.yaml", value_hint = ValueHint::FilePath, help_heading = HEADING)]
    pub speed_mask: Option<PathBuf>,

    /// The mover covers K by K cells, and its position is the top left one
    #[arg(long, value_name = "K", allow_hyphen_values = true, help_heading = HEADING)]
    #[arg(value_parser = size)]
    pub size: Option<u32>,

    /// The mover's radius: keep its centre at least R from every wall and from the edge
    #[arg(long, value_name = "R", allow_hyphen_values = true, help_heading = HEADING)]
    pub clearance: Option<f64>,

    /// The mover's outline [default: disc]
    #[arg(long, value_name = "SHAPE", requires = "clearance", help_heading = HEADING)]
    #[arg(value_parser = one_of::<Shape, 2>(["disc", "square"]))]
    pub clearance_shape: Option<Shape>,

    /// Keep routes off walls: at a distance d, multiply the weight by 1 + W (1 - d/R)
    #[arg(long, value_name = "W", allow_hyphen_values = true, help_heading = HEADING)]
    #[arg(requires = "wall_range")]
    pub wall_cost: Option<f64>,

    /// How far from a wall --wall-cost reaches
    #[arg(long, value_name = "R", allow_hyphen_values = true, help_heading = HEADING)]
    #[arg(requires = "wall_cost")]
    pub wall_range: Option<f64>,

    /// The room that turning takes: no turns nearer than R to a wall or to the edge
    #[arg(long, value_name = "R", allow_hyphen_values = true, help_heading = HEADING)]
    pub turn_clearance: Option<f64>,

    /// No turns on these cells
    #[arg(long, value_name = "AREA", allow_hyphen_values = true, help_heading = HEADING)]
    pub no_turn: Vec<Area>,

    /// Close the steps that leave these cells toward H, which is N, E, S or W
    #[arg(long, value_name = "AREA=H[,H...]", allow_hyphen_values = true, help_heading = HEADING)]
    pub no_exit: Vec<Directed<Headings>>,

    /// A lane toward H: close every step against H that starts or ends in the area
    #[arg(long, value_name = "AREA=H", allow_hyphen_values = true, help_heading = HEADING)]
    pub one_way: Vec<Directed<Heading>>,

    /// A wall on side H of each of these cells, which closes that step both ways
    #[arg(long, value_name = "AREA=H", allow_hyphen_values = true, help_heading = HEADING)]
    pub thin_wall: Vec<Directed<Heading>>,
}
