//! The flags that add lists to a route.

use clap::Args;
use rookpath::Route;
use rookpath::frontend::Units;
use rookpath::frontend::json::Answer;

#[derive(Args, Clone, Copy)]
pub struct Listed {
    /// Also list every cell that a route passes
    #[arg(long)]
    pub cells: bool,

    /// Also list x, y and the yaw in radians, at the start and after each run and each bend
    #[arg(long)]
    pub poses: bool,
}

impl Listed {
    pub fn answer(self, route: Option<&Route>, units: Units) -> Answer<'_> {
        Answer { route, units, with_cells: self.cells, with_poses: self.poses }
    }
}
