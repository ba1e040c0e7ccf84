//! Pictures of a grid, of routes on it and of fields: as SVG, as PNG, or as text for a terminal.
//!
//! ```
//! use rookpath::{Grid, Query, draw::Picture};
//! let grid: Grid = "A.#\n..B".parse()?;
//! let route = grid.route(&Query::default())?.unwrap();
//! assert!(Picture::new(&grid).route(&route).svg()?.starts_with("<svg"));
//! # Ok::<(), rookpath::Error>(())
//! ```

// A picture becomes a `scene` of shapes over a `ground` of cells, which `svg` and `png` both render.
mod buffer;
mod ground;
mod labels;
mod legend;
mod marks;
mod png;
mod routes;
mod rulers;
mod scene;
mod signs;
mod stops;
mod svg;
mod terminal;
#[cfg(test)]
mod tests;
mod wires;

use crate::api::Grid;
use crate::geometry::{Cell, Error, ErrorKind, Result};
use crate::map::Frame;
use crate::model::{Field, Layout, Query, Route, Stop};

/// The most pixels a side that the cells take in a PNG, in an SVG, and in an SVG that came out large.
const PNG_SIDE: u32 = 4096;
const SVG_SIDE: u32 = 2048;
const COARSE_SVG_SIDE: u32 = 1024;
/// An SVG of this many bytes is slow to open and to send.
const LARGE_SVG: usize = 1 << 20;

/// A grid, and what to show on it. Pictures are for people: their looks may change in any release.
///
/// Walls, unknown space, weights and the clearance margin each have their own colours, and lanes, thin walls, cells without
/// turns, backward runs and stops their own signs, which a legend names. A small map is enlarged and a very large one reduced.
///
/// ```
/// # use rookpath::{*, draw::Picture};
/// let grid: Grid = "A.B".parse()?;
/// let route = grid.route(&Query::default())?.unwrap();
/// assert_eq!(Picture::new(&grid).route(&route).text(), "A→──B→\n");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture<'a> {
    grid: &'a Grid,
    routes: Vec<&'a Route>,
    layout: Option<&'a Layout>,
    field: Option<&'a Field>,
    /// The value that the field was cut off at.
    within: Option<f64>,
    /// A query that has no route.
    unanswered: Option<&'a Query>,
    starts: &'a [Cell],
    goals: &'a [Cell],
    title: &'a str,
    scale: f64,
    frame: Option<Frame>,
    color: bool,
}

/// The doc example of a method: `$check` holds for `grid`, which is `A.B`, and its `route`.
macro_rules! example {
    ($check:literal) => {
        concat!(
            "```\n# use rookpath::{*, draw::Picture};\n",
            "let grid: Grid = \"A.B\".parse()?;\n",
            "# let route = grid.route(&Query::default())?.unwrap();\n",
            $check,
            "\n# Ok::<(), Error>(())\n```"
        )
    };
}

impl<'a> Picture<'a> {
    /// The grid alone, with its markers.
    #[doc = example!(r#"assert_eq!(Picture::new(&grid).text(), "A · B\n");"#)]
    pub fn new(grid: &'a Grid) -> Self {
        let (starts, goals) = (grid.starts(), grid.goals());
        let routes = Vec::new();
        Self {
            grid,
            routes,
            layout: None,
            field: None,
            within: None,
            unanswered: None,
            starts,
            goals,
            title: "",
            scale: 1.0,
            frame: None,
            color: false,
        }
    }

    /// Adds a route. Each gets its own colour and a line in the legend, and stays on its cells.
    #[doc = example!(r#"assert!(Picture::new(&grid).route(&route).svg()?.contains("0 turns, cost 2"));"#)]
    pub fn route(mut self, route: &'a Route) -> Self {
        self.routes.push(route);
        self
    }

    /// Says that `query` has no route, marks its starts and goals, and shades what the starts can reach under its
    /// rules. That takes a search each time that the picture is rendered.
    #[doc = example!(r#"let (cut, query) = ("A.#B".parse()?, Query::default());
assert!(Picture::new(&cut).no_route(&query).text().starts_with("A ∘ ██B\nno route"));"#)]
    pub fn no_route(self, query: &'a Query) -> Self {
        let [starts, goals] = query.ends_on(&self.grid.map);
        Self { unanswered: Some(query), ..self.markers(starts, goals) }
    }

    /// Shows the wires of a layout in place of the grid's markers. Each runs from a dot to an arrowhead, hops over
    /// those that it crosses, and has its id on it. The ends of an unrouted one are red crosses, and in text `a`
    /// and `b`.
    #[doc = example!(r#"let layout = grid.wires(&[Wire::new((0, 0), (2, 0)).id("bus")], &Query::default())?;
assert!(Picture::new(&grid).layout(&layout).svg()?.contains(">bus<"));"#)]
    pub fn layout(self, layout: &'a Layout) -> Self {
        Self { layout: Some(layout), ..self.markers(&[], &[]) }
    }

    /// Colours the free cells by a field's values, as a heat map. Text does not show it.
    #[doc = example!(r#"let field = grid.field(&Query::default())?;
assert!(Picture::new(&grid).field(&field).svg()? != Picture::new(&grid).svg()?);"#)]
    pub fn field(self, field: &'a Field) -> Self {
        Self { field: Some(field), ..self }
    }

    /// Has the legend say that the field was cut off at this value.
    #[cfg(feature = "write")]
    pub(crate) fn within(self, within: Option<f64>) -> Self {
        Self { within, ..self }
    }

    /// Marks these starts and goals in place of the grid's markers.
    #[doc = example!(r#"let goals = [Cell::new(1, 0)];
assert_eq!(Picture::new(&grid).markers(&[], &goals).text(), "· B ·\n");"#)]
    pub fn markers(self, starts: &'a [Cell], goals: &'a [Cell]) -> Self {
        Self { starts, goals, ..self }
    }

    /// Puts a line of plain text above an SVG or a PNG.
    #[doc = example!(r#"assert!(Picture::new(&grid).title("R&D").svg()?.contains("R&amp;D"));"#)]
    pub fn title(self, title: &'a str) -> Self {
        Self { title, ..self }
    }

    /// Multiplies the costs and the field's values in the legend, as by a resolution for metres.
    #[doc = example!(r#"assert!(Picture::new(&grid).route(&route).scale(0.05).svg()?.contains("cost 0.1"));"#)]
    pub fn scale(self, scale: f64) -> Self {
        Self { scale, ..self }
    }

    /// Numbers the edges of an SVG or a PNG in this frame's metres, in place of columns and rows.
    #[doc = example!(r#"let mut grid = grid;
grid.set_frame(1.0, [0.0; 3])?;
assert!(Picture::new(&grid).frame(grid.frame().unwrap()).svg()?.contains("2 m"));"#)]
    pub fn frame(self, frame: Frame) -> Self {
        Self { frame: Some(frame), ..self }
    }

    /// Colours the text with ANSI escape codes. It is plain by default.
    #[doc = example!(r#"assert!(Picture::new(&grid).ansi_colors(true).text().contains('\x1b'));"#)]
    pub fn ansi_colors(self, color: bool) -> Self {
        Self { color, ..self }
    }

    /// The picture as SVG. A large map is embedded as an image, so that the text stays small.
    ///
    /// # Errors
    /// If memory runs out, or the field is not of the grid's size.
    ///
    #[doc = example!(r#"assert!(Picture::new(&grid).svg()?.ends_with("</svg>\n"));"#)]
    pub fn svg(&self) -> Result<String> {
        let fine = svg::render(&self.scene(SVG_SIDE)?)?;
        if fine.len() < LARGE_SVG || self.grid.width().max(self.grid.height()) <= COARSE_SVG_SIDE {
            return Ok(fine);
        }
        // Noise and mazes do not compress, so they give up detail instead.
        drop(fine);
        svg::render(&self.scene(COARSE_SVG_SIDE)?)
    }

    /// The picture as the bytes of a PNG file.
    ///
    /// # Errors
    /// As [`Picture::svg`].
    ///
    #[doc = example!(r#"assert!(Picture::new(&grid).png()?.starts_with(b"\x89PNG"));"#)]
    pub fn png(&self) -> Result<Vec<u8>> {
        png::render(&self.scene(PNG_SIDE)?)
    }

    /// The picture as text, two characters to a cell, with routes in box-drawing lines from `A` to
    /// `B` and an arrow for the heading at each end. Backward runs are dashed, and stops are circled numbers. A
    /// lane is an arrow, a cell without turns `×`, and a thin wall `┃` to a cell's east or `▁` to its south.
    ///
    /// # Panics
    /// If memory runs out, which it cannot report. [`Picture::try_text`] can.
    ///
    #[doc = example!(r#"assert_eq!(Picture::new(&grid).route(&route).text(), "A→──B→\n");"#)]
    pub fn text(&self) -> String {
        self.try_text().expect("no memory for the picture")
    }

    /// As [`Picture::text`].
    ///
    /// # Errors
    /// If memory runs out.
    ///
    #[doc = example!(r#"assert_eq!(Picture::new(&grid).try_text()?, "A · B\n");"#)]
    pub fn try_text(&self) -> Result<String> {
        terminal::render(self, true)
    }

    /// As [`Picture::text`] if that fits a terminal, or else with one character to a cell if that does.
    ///
    /// # Panics
    /// As [`Picture::text`].
    ///
    #[doc = example!(r#"let picture = Picture::new(&grid).route(&route);
assert_eq!(picture.text_within(4, 24).as_deref(), Some("A─B\n"));
assert_eq!(picture.text_within(2, 24), None);"#)]
    pub fn text_within(&self, columns: u32, rows: u32) -> Option<String> {
        self.try_text_within(columns, rows).expect("no memory for the picture")
    }

    pub(super) fn try_text_within(&self, columns: u32, rows: u32) -> Result<Option<String>> {
        let fits = self.grid.width() <= columns && self.grid.height() <= rows;
        fits.then(|| terminal::render(self, self.grid.width() * 2 <= columns)).transpose()
    }

    /// Shows `routes` in place of any others.
    #[cfg(feature = "write")]
    pub(super) fn with_routes(self, routes: &'a [Route]) -> Result<Self> {
        Ok(Self { routes: crate::geometry::memory::collected(routes.len(), routes)?, ..self })
    }

    /// The stops of the query that has no route.
    fn missed_stops(&self) -> &[Stop] {
        self.unanswered.map_or(&[], Query::stops)
    }

    /// Where there is no route, a field that has a value on each cell that a start can reach. A query that is
    /// at fault, as by having no start, reaches nothing.
    fn reach(&self) -> Result<Option<Field>> {
        let Some(query) = self.unanswered else { return Ok(None) };
        match self.grid.field(&query.reach(&self.grid.map)?) {
            Err(error) if error.kind() == ErrorKind::OutOfMemory => Err(error),
            reach => Ok(reach.ok()),
        }
    }

    fn scene(&self, most_pixels: u32) -> Result<scene::Scene> {
        let size = (self.grid.width(), self.grid.height());
        if self.field.is_some_and(|field| (field.width(), field.height()) != size) {
            return Err(Error::new(ErrorKind::InvalidValue, "the field is not of the grid's size"));
        }
        scene::Scene::new(self, most_pixels)
    }
}
