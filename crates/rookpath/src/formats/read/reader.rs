//! The reading options.

use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use super::map::Map;
use super::options::{Empty, MapFormat, Options, Unknown, Values};
use super::source::Fetch;
use super::symbols::Meaning;
use super::{dispatch, source};
use crate::api::Grid;
use crate::geometry::{Error, Result};

/// Reads maps of every format. An option that a file's format cannot obey is an error.
///
/// ```
/// let map = rookpath::read::MapReader::new().blocked("T").weight('~', 4.0).parse("A~T\n..B")?;
/// assert!(map.grid().is_weighted());
/// # Ok::<(), rookpath::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct MapReader(Options);

impl MapReader {
    /// A reader that tells everything from the file.
    ///
    /// ```
    /// assert_eq!(rookpath::read::MapReader::new().parse(". . #")?.grid().width(), 3);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the file as this format, whatever it looks like.
    ///
    /// ```
    /// use rookpath::read::{MapFormat, MapReader};
    /// assert!(MapReader::new().format(MapFormat::MovingAi).parse("A.B").is_err());
    /// ```
    pub fn format(self, format: MapFormat) -> Self {
        Self(Options { format: Some(format), ..self.0 })
    }

    /// Makes each of these characters a blocked cell, in text, workbooks and Moving AI maps.
    ///
    /// ```
    /// let map = rookpath::read::MapReader::new().blocked("^~").parse(".^~")?;
    /// assert_eq!(map.grid().free_count(), 1);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn blocked(self, symbols: &str) -> Self {
        self.symbols(symbols, Meaning::Blocked)
    }

    /// Makes each of these characters a free cell, in text, workbooks and Moving AI maps. A space among them
    /// makes every space and empty cell floor.
    ///
    /// ```
    /// let map = rookpath::read::MapReader::new().free("F ").parse("SF G")?;
    /// assert_eq!((map.grid().free_count(), map.grid().goals().len()), (4, 1));
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn free(self, symbols: &str) -> Self {
        self.symbols(symbols, Meaning::Floor)
    }

    /// Makes a character a free cell with a positive weight, in text, workbooks and Moving AI maps.
    ///
    /// ```
    /// use rookpath::{Cell, Terrain, read::MapReader};
    /// let map = MapReader::new().weight('~', 2.5).parse(".~")?;
    /// assert_eq!(map.grid().terrain(Cell::new(1, 0)), Some(Terrain::Free(2.5)));
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn weight(mut self, symbol: char, weight: f64) -> Self {
        self.0.symbols.push((symbol, Meaning::Weight(weight)));
        self
    }

    /// Makes `<`, `>`, `^` and `v` in text cells of a [one-way lane](Grid::one_way), as `←`, `→`, `↑` and `↓`
    /// always are.
    ///
    /// ```
    /// let map = rookpath::read::MapReader::new().arrows(true).parse("A>B")?;
    /// assert_eq!(map.grid().count_closed_steps(), 2);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn arrows(self, arrows: bool) -> Self {
        Self(Options { arrows, ..self.0 })
    }

    /// Says what the empty cells of text or a workbook are, and keeps the rows and columns that have no others.
    ///
    /// ```
    /// use rookpath::read::{Empty, MapReader};
    /// let map = MapReader::new().empty(Empty::Blocked).parse("2,3\n,\n,4")?;
    /// assert_eq!((map.grid().height(), map.grid().free_count()), (3, 3));
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn empty(self, empty: Empty) -> Self {
        Self(Options { empty: Some(empty), ..self.0 })
    }

    /// Says what the numbers mean in text, a workbook, a NumPy array or an ESRI grid.
    ///
    /// ```
    /// use rookpath::read::{MapReader, Values};
    /// let map = MapReader::new().values(Values::Walls).parse("0,7,0,3")?;
    /// assert_eq!(map.grid().free_count(), 2);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn values(self, values: Values) -> Self {
        Self(Options { values: Some(values), ..self.0 })
    }

    /// Blocks the cells that hold this number or tile id, whatever the [values](Self::values) mean.
    ///
    /// ```
    /// let map = rookpath::read::MapReader::new().blocked_value(17.0).parse("1,7,17")?;
    /// assert_eq!(map.grid().free_count(), 2);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn blocked_value(self, number: f64) -> Self {
        self.number(number, Meaning::Blocked)
    }

    /// Frees the cells that hold this number or tile id, with weight 1.
    ///
    /// ```
    /// let map = rookpath::read::MapReader::new().free_value(9.0).parse("0,9,1")?;
    /// assert_eq!(map.grid().free_count(), 2);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn free_value(self, number: f64) -> Self {
        self.number(number, Meaning::Floor)
    }

    /// Frees the cells that hold this number or tile id, with a positive weight.
    ///
    /// ```
    /// use rookpath::{Cell, Terrain, read::MapReader};
    /// let map = MapReader::new().value_weight(23.0, 4.0).parse("0,23")?;
    /// assert_eq!(map.grid().terrain(Cell::new(1, 0)), Some(Terrain::Free(4.0)));
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn value_weight(self, number: f64, weight: f64) -> Self {
        self.number(number, Meaning::Weight(weight))
    }

    /// Multiplies the numbers that are weights, before they are rounded to 0.001 and held to their limit.
    /// Floor, markers and the weights of other options stay as they are.
    ///
    /// ```
    /// use rookpath::{Cell, Terrain, read::MapReader};
    /// let map = MapReader::new().weight_scale(1e4).parse("0.0005,0.0014")?;
    /// assert_eq!(map.grid().terrain(Cell::new(1, 0)), Some(Terrain::Free(14.0)));
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn weight_scale(self, factor: f64) -> Self {
        Self(Options { weight_scale: Some(factor), ..self.0 })
    }

    /// Drops the first lines of text, and turns off the guessing of titles, sizes and headers.
    ///
    /// ```
    /// let map = rookpath::read::MapReader::new().skip_lines(1).parse("v2\nA.B")?;
    /// assert_eq!(map.grid().height(), 1);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn skip_lines(self, lines: usize) -> Self {
        Self(Options { skip_lines: Some(lines), ..self.0 })
    }

    /// Drops the first cells of each row of text, and turns off the same guesses as
    /// [`Self::skip_lines`].
    ///
    /// ```
    /// let map = rookpath::read::MapReader::new().skip_columns(1).parse("r1,A,B\nr2,#,#")?;
    /// assert_eq!(map.grid().width(), 2);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn skip_columns(self, columns: usize) -> Self {
        Self(Options { skip_columns: Some(columns), ..self.0 })
    }

    /// An image's pixels that are darker than this are blocked. The default is 128.
    ///
    /// ```
    /// # #[cfg(feature = "image")] {
    /// let map = rookpath::read::MapReader::new().threshold(200).parse("P2 2 1 255 150 250\n")?;
    /// assert_eq!(map.grid().free_count(), 1);
    /// # }
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn threshold(self, luma: u8) -> Self {
        Self(Options { threshold: Some(luma), ..self.0 })
    }

    /// Swaps an image's blocked and free pixels.
    ///
    /// ```
    /// # #[cfg(feature = "image")] {
    /// let map = rookpath::read::MapReader::new().invert(true).parse("P2 3 1 255 0 0 255\n")?;
    /// assert_eq!(map.grid().free_count(), 2);
    /// # }
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn invert(self, invert: bool) -> Self {
        Self(Options { invert, ..self.0 })
    }

    /// Says whether a ROS map's unknown cells are blocked, which is the default, or free.
    ///
    /// ```
    /// use rookpath::read::{MapReader, Unknown};
    /// let error = MapReader::new().unknown(Unknown::Free).parse("A.B").unwrap_err();
    /// assert_eq!(error.kind(), rookpath::ErrorKind::Conflict); // Text has no unknown cells.
    /// ```
    pub fn unknown(self, unknown: Unknown) -> Self {
        Self(Options { unknown: Some(unknown), ..self.0 })
    }

    /// Adds a Tiled map's tile layers of this name, or those in a group of this name, to the layers that
    /// are read. `group/layer` picks a layer within a group. A map with one tile layer needs none.
    ///
    /// ```
    /// # #[cfg(feature = "tiled")] {
    /// let level = r#"<map orientation="orthogonal" width="2" height="1">
    ///   <layer name="grass"><data encoding="csv">1,1</data></layer>
    ///   <layer name="rocks"><data encoding="csv">0,7</data></layer>
    /// </map>"#;
    /// assert_eq!(rookpath::read::MapReader::new().layer("rocks").parse(level)?.grid().free_count(), 1);
    /// # }
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn layer(mut self, name: &str) -> Self {
        self.0.layers.push(name.to_owned());
        self
    }

    /// Reads this sheet of a workbook, and not the first that has values.
    ///
    /// ```no_run
    /// let map = rookpath::read::MapReader::new().sheet("Hall 3").load("plant.xlsx")?;
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn sheet(self, name: &str) -> Self {
        Self(Options { sheet: Some(name.to_owned()), ..self.0 })
    }

    /// Reads a file.
    ///
    /// # Errors
    /// If it cannot be read, is malformed, ambiguous or too large, or cannot obey an option.
    ///
    /// ```
    /// let error = rookpath::read::MapReader::new().load("nowhere.map").unwrap_err();
    /// assert_eq!(error.to_string(), "nowhere.map: there is no such file");
    /// ```
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Map> {
        let path = path.as_ref();
        let map = self.read(source::open(path)?, path);
        #[cfg(feature = "ros")]
        let map = map.map(|map| super::ros::note_description(map, path));
        map
    }

    /// Reads a stream. Errors call it `name`, and a ROS map's image is looked for beside `name`.
    ///
    /// # Errors
    /// As [`Self::load`].
    ///
    /// ```
    /// let error = rookpath::read::MapReader::new().read(&b"A.\n?B"[..], "input").unwrap_err();
    /// assert_eq!(error.location().to_string(), "input, line 2, column 1");
    /// ```
    pub fn read(&self, mut reader: impl Read, name: impl AsRef<Path>) -> Result<Map> {
        let name = name.as_ref();
        dispatch::read(&mut reader, Some(name), None, &self.0).map_err(|error| error.in_file(name))
    }

    /// As [`Self::read`], where there is no disk: `fetch` gives the image that a ROS map names.
    #[doc(hidden)]
    pub fn read_bytes(&self, mut bytes: &[u8], name: &Path, fetch: Fetch) -> Result<Map> {
        dispatch::read(&mut bytes, Some(name), Some(fetch), &self.0)
            .map_err(|error| error.in_file(name))
    }

    /// Reads text. It never opens a file, so it refuses a ROS map.
    ///
    /// # Errors
    /// As [`Self::load`].
    ///
    /// ```
    /// let map = rookpath::read::MapReader::new().parse("[[0, 1], [0, 0]]")?;
    /// assert_eq!(map.grid().free_count(), 3);
    /// # Ok::<(), rookpath::Error>(())
    /// ```
    pub fn parse(&self, text: &str) -> Result<Map> {
        dispatch::read(&mut text.as_bytes(), None, None, &self.0)
    }

    fn symbols(mut self, symbols: &str, meaning: Meaning) -> Self {
        self.0.symbols.extend(symbols.chars().map(|symbol| (symbol, meaning)));
        self.0.numerals.extend(symbols.chars().nth(1).map(|_| (symbols.to_owned(), meaning)));
        self
    }

    fn number(mut self, number: f64, meaning: Meaning) -> Self {
        self.0.numbers.push((number, meaning));
        self
    }
}

/// As [`MapReader::parse`] with no options, and without the notes.
///
/// ```
/// let grid: rookpath::Grid = "A.#\n..B".parse()?;
/// assert_eq!(grid.goals(), [rookpath::Cell::new(2, 1)]);
/// # Ok::<(), rookpath::Error>(())
/// ```
impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        MapReader::new().parse(text).map(Map::into_grid)
    }
}

impl Grid {
    /// Reads a map file of any format. [`MapReader`] has options, and tells what it guessed.
    ///
    /// # Errors
    /// As [`MapReader::load`].
    ///
    /// ```
    /// # let path = std::env::temp_dir().join(format!("rookpath-{}.txt", std::process::id()));
    /// std::fs::write(&path, "A.#\n..B")?;
    /// assert_eq!(rookpath::Grid::load(&path)?.free_count(), 5);
    /// # std::fs::remove_file(path)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        MapReader::new().load(path).map(Map::into_grid)
    }
}
