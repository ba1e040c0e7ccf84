//! Making the changes to the grid that the flags ask for.

use std::path::Path;

use rookpath::frontend::hints;
use rookpath::read::Mask;
use rookpath::{Cell, Grid};

use crate::args::changes::ChangeArgs;
use crate::args::map::MapArgs;
use crate::args::values::{Area, Directed};
use crate::diagnostic::{Diagnostic, note, notes};
use crate::dialect::flag;
use crate::failure::{Exit, Failure, Result};
use crate::map::{LoadedMap, Rectangle};

impl<'a> LoadedMap<'a> {
    /// Runs `command` on the changed map, and puts its errors in the map's terms.
    pub fn run(args: &'a MapArgs, command: impl FnOnce(&Self) -> Result<Exit>) -> Result<Exit> {
        let mut map = Self::read(args)?;
        map.change(&args.changes).and_then(|()| command(&map)).map_err(|failure| match failure {
            Failure::Library(error) => map.diagnose(&error).into(),
            other => other,
        })
    }

    fn change(&mut self, args: &ChangeArgs) -> Result<()> {
        args.block.iter().try_for_each(|&area| self.block(area))?;
        if let Some(path) = &args.keep_out {
            self.mask("keep_out", path, Grid::with_keep_out)?;
        }
        if let Some(path) = &args.speed_mask {
            self.mask("speed_mask", path, Grid::with_speed_mask)?;
        }
        if let Some(size) = args.size {
            self.grid = self.grid.with_size(size)?;
            self.size = size;
        }
        if let Some(radius) = args.clearance {
            let shape = args.clearance_shape.unwrap_or_default();
            self.has_margin = self.near_walls(("clearance", radius), |grid, radius| {
                grid.with_clearance(radius, shape)
            })?;
        }
        if let Some((cost, range)) = args.wall_cost.zip(args.wall_range) {
            self.near_walls(("wall_range", range), |grid, range| grid.with_wall_cost(cost, range))?;
        }
        if let Some(radius) = args.turn_clearance {
            self.near_walls(("turn_clearance", radius), Grid::with_turn_clearance)?;
        }
        for &area in &args.no_turn {
            self.edit("--no-turn", area, Grid::forbid_turns)?;
        }
        for &Directed(area, headings) in &args.no_exit {
            self.edit("--no-exit", area, |grid, cell| grid.close_exits(cell, headings))?;
        }
        for &Directed(area, heading) in &args.one_way {
            self.edit("--one-way", area, |grid, cell| grid.one_way(cell, heading))?;
        }
        for &Directed(area, side) in &args.thin_wall {
            self.edit("--thin-wall", area, |grid, cell| grid.add_thin_wall(cell, side))?;
        }
        Ok(())
    }

    fn block(&mut self, area: Area) -> Result<()> {
        let Some(rectangle @ [low, high]) = self.clipped("--block", area)? else {
            note(&format!(
                "the --block at {} lies outside the grid and changes nothing",
                area.0[0]
            ));
            return Ok(());
        };
        self.grid.block_rectangle((low.x.into(), low.y.into()), (high.x.into(), high.y.into()));
        self.blocks.push(rectangle);
        Ok(())
    }

    fn mask(
        &mut self,
        option: &'static str,
        path: &Path,
        apply: fn(&Grid, &Mask) -> rookpath::Result<Grid>,
    ) -> Result<()> {
        let mask =
            Mask::load(path).map_err(|error| self.diagnose(&error).with_flag(&flag(option)))?;
        let masked = apply(&self.grid, &mask)?;
        notes(mask.notes(), self.units);
        notes(hints::idle_mask(option, &self.grid, &masked).as_slice(), self.units);
        self.sources.extend([path, mask.image_path()].map(Path::to_owned));
        let before = std::mem::replace(&mut self.grid, masked);
        if before.free_count() > self.grid.free_count() {
            self.before_keep_out = Some(before);
        }
        Ok(())
    }

    /// Makes a change that reaches a `radius` from the walls, and says whether that reaches any cell.
    fn near_walls(
        &mut self,
        given @ (_, radius): (&'static str, f64),
        change: impl FnOnce(&Grid, f64) -> rookpath::Result<Grid>,
    ) -> Result<bool> {
        self.grid = change(&self.grid, self.units.in_cells(radius))?;
        let too_small = hints::small_radius(&self.grid, given, self.units);
        notes(too_small.as_slice(), self.units);
        Ok(radius > 0.0 && too_small.is_none())
    }

    /// Makes an `edit` to each cell of the `area` that was given to `flag`.
    fn edit(
        &mut self,
        flag: &str,
        area: Area,
        edit: impl Fn(&mut Grid, Cell) -> rookpath::Result<()>,
    ) -> Result<()> {
        let Some([low, high]) = self.clipped(flag, area)? else {
            let (width, height) = (self.grid.width(), self.grid.height());
            let outside = match self.units.frame() {
                Some(_) => "the map".to_owned(),
                None => format!("a grid {width} wide and {height} high"),
            };
            let error =
                Diagnostic::new(format!("the area {area} is outside {outside}")).with_flag(flag);
            return Err(error.with_hint(hints::outside(&self.grid, self.units), self.units).into());
        };
        let mut cells =
            (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| Cell::new(x, y)));
        Ok(cells.try_for_each(|cell| edit(&mut self.grid, cell))?)
    }

    /// The part of an `area` that lies on the grid, if any does.
    fn clipped(&self, flag: &str, Area([corner, opposite]): Area) -> Result<Option<Rectangle>> {
        let (a, b) = (self.coordinates(flag, corner)?, self.coordinates(flag, opposite)?);
        if a != b && self.units.frame().is_some_and(|frame| frame.origin()[2] != 0.0) {
            note(&format!(
                "the sides of the {flag} from {corner} to {opposite} follow the image, \
                 which the map's yaw turns against the x and y axes"
            ));
        }
        let clip = |a: i64, b: i64, side: u32| {
            let (low, high) = (a.min(b).max(0), a.max(b).min(i64::from(side) - 1));
            (low <= high).then_some([low as u32, high as u32])
        };
        let sides = clip(a.0, b.0, self.grid.width()).zip(clip(a.1, b.1, self.grid.height()));
        Ok(sides.map(|(across, down)| [0, 1].map(|end| Cell::new(across[end], down[end]))))
    }
}
