//! Every public item with its signature. A line here may be added, and never changed or removed.

#![allow(clippy::type_complexity)]

use std::fmt::{Debug, Display};
use std::fs::{self, File};
use std::hash::Hash;
use std::io;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use rookpath::draw::Picture;
use rookpath::read::{
    Empty, Map, MapFormat, MapReader, Mask, Points, Queries, QueryRow, Units, Unknown, Values,
};
use rookpath::{
    Batch, Cell, Dialect, Error, ErrorKind, Field, Frame, Grid, Heading, Headings, Location,
    Message, Move, Objective, Query, Result, Route, Router, Shape, Status, Stop, Terrain, judge,
    write,
};
use rookpath::{Flow, Layout, Wire};

macro_rules! signatures {
    ($($item:expr => $signature:ty;)+) => { $(const _: $signature = $item;)+ };
}

signatures! {
    Cell::new => fn(u32, u32) -> Cell;
    Grid::new => fn(u32, u32) -> Result<Grid>;
    Grid::from_fn => fn(u32, u32, fn(Cell) -> Terrain) -> Result<Grid>;
    Grid::from_walls => fn(u32, u32, &[bool]) -> Result<Grid>;
    Grid::from_weights => fn(u32, u32, &[f64]) -> Result<Grid>;
    Grid::load => fn(PathBuf) -> Result<Grid>;
    Grid::width => fn(&Grid) -> u32;
    Grid::height => fn(&Grid) -> u32;
    Grid::cell => fn(&Grid, i64, i64) -> Result<Cell>;
    Grid::terrain => fn(&Grid, Cell) -> Option<Terrain>;
    Grid::is_free => fn(&Grid, Cell) -> bool;
    Grid::free_count => fn(&Grid) -> u64;
    Grid::is_weighted => fn(&Grid) -> bool;
    Grid::starts => fn(&Grid) -> &[Cell];
    Grid::goals => fn(&Grid) -> &[Cell];
    Grid::frame => fn(&Grid) -> Option<Frame>;
    Grid::count_regions => fn(&Grid) -> Result<u64>;
    Grid::block => fn(&mut Grid, Cell) -> Result<()>;
    Grid::unblock => fn(&mut Grid, Cell) -> Result<()>;
    Grid::set_weight => fn(&mut Grid, Cell, f64) -> Result<()>;
    Grid::block_rectangle => fn(&mut Grid, (i64, i64), (i64, i64));
    Grid::set_markers => fn(&mut Grid, &[Cell], &[Cell]) -> Result<()>;
    Grid::set_frame => fn(&mut Grid, f64, [f64; 3]) -> Result<Frame>;
    Grid::with_clearance => fn(&Grid, f64, Shape) -> Result<Grid>;
    Grid::with_size => fn(&Grid, u32) -> Result<Grid>;
    Grid::with_wall_cost => fn(&Grid, f64, f64) -> Result<Grid>;
    Grid::with_turn_clearance => fn(&Grid, f64) -> Result<Grid>;
    Grid::with_keep_out => fn(&Grid, &Mask) -> Result<Grid>;
    Grid::with_speed_mask => fn(&Grid, &Mask) -> Result<Grid>;
    Grid::scale_weight => fn(&mut Grid, Cell, f64) -> Result<()>;
    Grid::close_exits => fn(&mut Grid, Cell, Headings) -> Result<()>;
    Grid::open_exits => fn(&mut Grid, Cell, Heading) -> Result<()>;
    Grid::one_way => fn(&mut Grid, Cell, Heading) -> Result<()>;
    Grid::add_thin_wall => fn(&mut Grid, Cell, Heading) -> Result<()>;
    Grid::closed_exits => fn(&Grid, Cell) -> Headings;
    Grid::count_closed_steps => fn(&Grid) -> u64;
    Grid::forbid_turns => fn(&mut Grid, Cell) -> Result<()>;
    Grid::allow_turns => fn(&mut Grid, Cell) -> Result<()>;
    Grid::allows_turns => fn(&Grid, Cell) -> bool;
    Grid::count_no_turn_cells => fn(&Grid) -> u64;
    Grid::try_clone => fn(&Grid) -> Result<Grid>;
    Grid::prepare => fn(&mut Grid) -> Result<()>;
    Grid::prepare_fully => fn(&mut Grid, &Query) -> Result<bool>;
    Grid::prepare_for => fn(&mut Grid, &Query) -> Result<()>;
    Grid::route => fn(&Grid, &Query) -> Result<Option<Route>>;
    Grid::tradeoffs => fn(&Grid, &Query) -> Result<Vec<Route>>;
    Grid::field => fn(&Grid, &Query) -> Result<Field>;
    Grid::fields_by_heading => fn(&Grid, &Query) -> Result<Vec<(Heading, Field)>>;
    Grid::reachable => fn(&Grid, &Query) -> Result<Vec<(Cell, f64)>>;
    Grid::flow => for<'a> fn(&'a Grid, &Query) -> Result<Flow<&'a Grid>>;
    Flow::route => fn(&Flow<Grid>, Cell, Option<Headings>) -> Result<Option<Route>>;
    Flow::next => fn(&Flow<Grid>, Cell, Option<Heading>) -> Result<Option<(Cell, Heading)>>;
    Frame::resolution => fn(&Frame) -> f64;
    Frame::origin => fn(&Frame) -> [f64; 3];
    Frame::length_in_cells => fn(&Frame, f64) -> f64;
    Frame::to_cell => fn(Frame, f64, f64) -> (i64, i64);
    Frame::to_world => fn(Frame, i64, i64) -> (f64, f64);
    Frame::pose => fn(Frame, Cell, Heading) -> [f64; 3];
    Heading::yaw => fn(Heading) -> f64;
    Heading::ALL => [Heading; 8];
    Heading::offset => fn(Heading) -> (i32, i32);
    Headings::contains => fn(Headings, Heading) -> bool;
    |set| Headings::iter(set).clone().next() => fn(Headings) -> Option<Heading>;
    Query::new => fn(Cell, Cell) -> Query;
    Query::starts => fn(Query, Vec<Cell>) -> Query;
    Query::goals => fn(Query, [Cell; 2]) -> Query;
    Query::minimize => fn(Query, Objective) -> Query;
    Query::turn_cost => fn(Query, f64) -> Query;
    Query::facing => fn(Query, Heading) -> Query;
    Query::end_facing => fn(Query, [Heading; 2]) -> Query;
    Query::diagonal => fn(Query, bool) -> Query;
    Query::cut_corners => fn(Query, bool) -> Query;
    Query::max_turns => fn(Query, u32) -> Query;
    Query::min_run => fn(Query, u32) -> Query;
    Query::max_run => fn(Query, u32) -> Query;
    Query::max_bend => fn(Query, u32) -> Query;
    Query::closest => fn(Query, bool) -> Query;
    Query::snap => fn(Query, f64) -> Query;
    Query::within => fn(Query, f64) -> Query;
    Query::reverse_cost => fn(Query, f64) -> Query;
    Query::via => fn(Query, Vec<Stop>) -> Query;
    Query::any_order => fn(Query, bool) -> Query;
    Query::centre => fn(Query, bool) -> Query;
    Query::speed => fn(Query, f64) -> Query;
    Query::turn_time => fn(Query, f64) -> Query;
    Query::check => fn(&Query) -> Result<()>;
    Stop::new => fn(Cell) -> Stop;
    Stop::facing => fn(Stop, Heading) -> Stop;
    Stop::cell => fn(Stop) -> Cell;
    Stop::headings => fn(Stop) -> Option<Headings>;
    Route::time => fn(&Route) -> Option<f64>;
    |route| Route::stops(route).clone().next() => fn(&Route) -> Option<usize>;
    |route| Route::poses(route).clone().next() => fn(&Route) -> Option<(Cell, Heading)>;
    Route::status => fn(&Route) -> Status;
    Route::turns => fn(&Route) -> u64;
    Route::steps => fn(&Route) -> u64;
    Route::length => fn(&Route) -> f64;
    Route::cost => fn(&Route) -> f64;
    Route::start => fn(&Route) -> Cell;
    Route::end => fn(&Route) -> Cell;
    Route::start_heading => fn(&Route) -> Heading;
    Route::end_heading => fn(&Route) -> Heading;
    Route::waypoints => fn(&Route) -> &[Cell];
    |route| Route::cells(route).next() => fn(&Route) -> Option<Cell>;
    |route| Route::moves(route).next() => fn(&Route) -> Option<Move>;
    Route::commands => fn(&Route) -> String;
    Route::try_clone => fn(&Route) -> Result<Route>;
    Router::new => fn() -> Router;
    Router::route => fn(&mut Router, &Grid, &Query) -> Result<Option<Route>>;
    Router::tradeoffs => fn(&mut Router, &Grid, &Query) -> Result<Vec<Route>>;
    Router::field => fn(&mut Router, &Grid, &Query) -> Result<Field>;
    Router::fields_by_heading => fn(&mut Router, &Grid, &Query) -> Result<Vec<(Heading, Field)>>;
    Router::reachable => fn(&mut Router, &Grid, &Query) -> Result<Vec<(Cell, f64)>>;
    Router::flow => fn(&mut Router, Arc<Grid>, &Query) -> Result<Flow<Arc<Grid>>>;
    Router::prepare_fully => fn(&mut Router, &mut Grid, &Query) -> Result<bool>;
    Router::prepare_for => fn(&mut Router, &mut Grid, &Query) -> Result<()>;
    Router::stop_when => fn(&mut Router, fn(u64) -> bool) -> &mut Router;
    Field::width => fn(&Field) -> u32;
    Field::height => fn(&Field) -> u32;
    Field::get => fn(&Field, Cell) -> Option<f64>;
    |field| Field::values(field).clone().next() => fn(&Field) -> Option<f64>;
    Batch::new => fn(&'static Grid) -> Batch<'static>;
    Batch::threads => fn(Batch<'static>, usize) -> Batch<'static>;
    Batch::stop_when => for<'a> fn(&'a mut Batch<'static>, fn(u64) -> bool) -> &'a mut Batch<'static>;
    Batch::routes => fn(&mut Batch<'static>, &[Query]) -> Result<Vec<Result<Option<Route>>>>;
    Batch::matrix => fn(&mut Batch<'static>, &[Cell], &[Cell], &Query) -> Result<Vec<f64>>;
    Batch::station_matrix => fn(&mut Batch<'static>, &[Stop], &[Stop], &Query) -> Result<Vec<f64>>;
    Error::kind => fn(&Error) -> ErrorKind;
    Error::message => fn(&Error) -> &Message;
    Error::location => fn(&Error) -> &Location;
    Location::path => fn(&Location) -> Option<&Path>;
    Location::line => fn(&Location) -> Option<u64>;
    Location::column => fn(&Location) -> Option<u64>;
    Location::excerpt => fn(&Location) -> Option<(&str, usize)>;
    Message::render => fn(&Message, &dyn Dialect) -> String;
    Dialect::position => fn(&Plain, i64, i64) -> String;
    Dialect::size => fn(&Plain, u64, u64) -> String;
    Dialect::length => fn(&Plain, f64) -> String;
    Dialect::setting => fn(&Plain, &str, Option<&str>) -> String;

    MapReader::new => fn() -> MapReader;
    MapReader::format => fn(MapReader, MapFormat) -> MapReader;
    MapReader::blocked => fn(MapReader, &str) -> MapReader;
    MapReader::free => fn(MapReader, &str) -> MapReader;
    MapReader::weight => fn(MapReader, char, f64) -> MapReader;
    MapReader::values => fn(MapReader, Values) -> MapReader;
    MapReader::skip_lines => fn(MapReader, usize) -> MapReader;
    MapReader::skip_columns => fn(MapReader, usize) -> MapReader;
    MapReader::threshold => fn(MapReader, u8) -> MapReader;
    MapReader::invert => fn(MapReader, bool) -> MapReader;
    MapReader::unknown => fn(MapReader, Unknown) -> MapReader;
    MapReader::arrows => fn(MapReader, bool) -> MapReader;
    MapReader::empty => fn(MapReader, Empty) -> MapReader;
    MapReader::blocked_value => fn(MapReader, f64) -> MapReader;
    MapReader::free_value => fn(MapReader, f64) -> MapReader;
    MapReader::value_weight => fn(MapReader, f64, f64) -> MapReader;
    MapReader::weight_scale => fn(MapReader, f64) -> MapReader;
    MapReader::layer => fn(MapReader, &str) -> MapReader;
    MapReader::sheet => fn(MapReader, &str) -> MapReader;
    MapReader::load => fn(&MapReader, PathBuf) -> Result<Map>;
    MapReader::read => fn(&MapReader, File, PathBuf) -> Result<Map>;
    MapReader::parse => fn(&MapReader, &str) -> Result<Map>;
    Map::grid => fn(&Map) -> &Grid;
    Map::into_grid => fn(Map) -> Grid;
    Map::format => fn(&Map) -> MapFormat;
    Map::notes => fn(&Map) -> &[Message];
    Map::image_path => fn(&Map) -> Option<&Path>;
    Map::guessed_values => fn(&Map) -> Option<Values>;
    Queries::open => fn(PathBuf, &'static Grid, Units) -> Result<Rows>;
    Queries::new => fn(File, PathBuf, &'static Grid, Units) -> Result<Rows>;
    Queries::has_buffered_row => fn(&Rows) -> bool;
    Queries::take_notes => fn(&mut Rows) -> Vec<Message>;
    Queries::next => fn(&mut Rows) -> Option<Result<QueryRow>>;
    QueryRow::id => fn(&QueryRow) -> &str;
    QueryRow::positions => fn(&QueryRow) -> [Option<f64>; 4];
    QueryRow::query => fn(&QueryRow, &Query) -> Result<Query>;
    QueryRow::locate => fn(&QueryRow, Error) -> Error;
    Points::load => fn(PathBuf, &Grid, Units) -> Result<Points>;
    Points::read => fn(File, PathBuf, &Grid, Units) -> Result<Points>;
    Points::cells => fn(&Points) -> &[Cell];
    Points::notes => fn(&Points) -> &[Message];
    Points::locate => fn(&Points, usize, Error) -> Error;
    Mask::load => fn(PathBuf) -> Result<Mask>;
    Mask::notes => fn(&Mask) -> &[Message];
    Mask::image_path => fn(&Mask) -> &Path;
    judge::obstacle_course => fn(File, PathBuf) -> Result<Option<u64>>;
    |file| judge::analogimon(file, "").next() => fn(File) -> Option<Result<u64>>;

    Picture::new => fn(&'static Grid) -> Drawing;
    Picture::route => fn(Drawing, &'static Route) -> Drawing;
    Picture::field => fn(Drawing, &'static Field) -> Drawing;
    Picture::markers => fn(Drawing, &'static [Cell], &'static [Cell]) -> Drawing;
    Picture::title => fn(Drawing, &'static str) -> Drawing;
    Picture::scale => fn(Drawing, f64) -> Drawing;
    Picture::frame => fn(Drawing, Frame) -> Drawing;
    Picture::ansi_colors => fn(Drawing, bool) -> Drawing;
    Picture::svg => fn(&Drawing) -> Result<String>;
    Picture::png => fn(&Drawing) -> Result<Vec<u8>>;
    Picture::text => fn(&Drawing) -> String;
    Picture::try_text => fn(&Drawing) -> Result<String>;
    Picture::text_within => fn(&Drawing, u32, u32) -> Option<String>;
    write::number => fn(f64, &mut Vec<u8>);
    write::csv => fn(&Field, f64, File) -> io::Result<()>;
    write::npy => fn(&Field, f64, File) -> io::Result<()>;

    Cell { x: 0u32, y: 0u32 } => Cell;
    [Heading::North, Heading::East, Heading::South, Heading::West] => [Heading; 4];
    [Heading::NorthEast, Heading::SouthEast, Heading::SouthWest, Heading::NorthWest] => [Heading; 4];
    [Terrain::Free(1.0f64), Terrain::Blocked, Terrain::Margin] => [Terrain; 3];
    [Shape::Disc, Shape::Square] => [Shape; 2];
    [Objective::Cost, Objective::Turns, Objective::Length] => [Objective; 3];
    [Status::Found, Status::Closest] => [Status; 2];
    [Move::Forward { steps: 1u32, heading: Heading::East }, Move::Left, Move::Right] => [Move; 3];
    [Move::Backward { steps: 1u32, heading: Heading::East }, Move::Stop { number: 0u32 }] => [Move; 2];
    [ErrorKind::InvalidValue, ErrorKind::Conflict, ErrorKind::TooLarge] => [ErrorKind; 3];
    [ErrorKind::OutOfMemory, ErrorKind::Parse, ErrorKind::Io(io::ErrorKind::Other)] => [ErrorKind; 3];
    [MapFormat::Text, MapFormat::MovingAi, MapFormat::Image, MapFormat::Ros] => [MapFormat; 4];
    MapFormat::Npy => MapFormat;
    ErrorKind::Stopped => ErrorKind;
    [Values::Walls, Values::Weights] => [Values; 2];
    [MapFormat::Tiled, MapFormat::Asc, MapFormat::Maze, MapFormat::Xlsx] => [MapFormat; 4];
    Values::Tiles => Values;
    [Empty::Blocked, Empty::Free] => [Empty; 2];
    [Unknown::Blocked, Unknown::Free] => [Unknown; 2];
    [Units::Cells, Units::Metres] => [Units; 2];
    |kind| match kind {
        ErrorKind::Outside { x, y, .. } => Err((x, y)),
        ErrorKind::Blocked { cell, nearest, .. } | ErrorKind::InMargin { cell, nearest, .. } => {
            Ok((cell, nearest))
        }
        _ => Err((0, 0)),
    } => fn(ErrorKind) -> Result<(Cell, Option<Cell>), (i64, i64)>;
}

signatures! {
    Grid::wires => fn(&Grid, &[Wire], &Query) -> Result<Layout>;
    Router::wires => fn(&mut Router, &Grid, &[Wire], &Query) -> Result<Layout>;
    Query::crossing_cost => fn(Query, f64) -> Query;
    Query::no_crossings => fn(Query, bool) -> Query;
    Wire::new => fn(Cell, (u32, u32)) -> Wire;
    Wire::facing => fn(Wire, Heading) -> Wire;
    Wire::end_facing => fn(Wire, Headings) -> Wire;
    Wire::id => fn(Wire, String) -> Wire;
    Layout::routes => fn(&Layout) -> &[Option<Route>];
    Layout::crossings => fn(&Layout) -> &[u64];
    Layout::ids => fn(&Layout) -> &[String];
    Layout::ends => fn(&Layout) -> &[[Cell; 2]];
    Layout::total => fn(&Layout) -> f64;
    Picture::layout => fn(Drawing, &'static Layout) -> Drawing;
    Picture::no_route => fn(Drawing, &'static Query) -> Drawing;
}

type Rows = Queries<'static, File>;
type Drawing = Picture<'static>;

struct Plain;

impl Dialect for Plain {}

macro_rules! traits {
    ($([$($bound:tt)+] $($type:ty),+;)+) => {
        $(const _: () = {
            const fn has<T: $($bound)+>() {}
            $(has::<$type>();)+
        };)+
    };
}

traits! {
    [Copy + Eq + Hash + Debug + Send + Sync] Cell, Heading, Headings, Shape, Objective, Status, Move,
        MapFormat, Values, Unknown, Units, Stop;
    [Copy + PartialEq + Debug] Terrain, Frame, ErrorKind;
    [Clone + PartialEq + Debug + Send + Sync] Grid, Query, Route, Field, Error, Location, Message;
    [Clone + PartialEq + Debug + Send + Sync] Wire, Layout;
    [Clone + Debug + Send + Sync] MapReader, Map, Points, QueryRow, Drawing;
    [Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe] Router, Grid, Query, Route, Error;
    [Sync] Batch<'static>;
    [Debug + Send] Router, Batch<'static>, Rows;
    [Debug + Send + Sync] Flow<Grid>, Flow<&'static Grid>, Flow<Arc<Grid>>, Mask;
    [From<Cell> + From<(u32, u32)>] Stop;
    [Default] Cell, Headings, Shape, Objective, Query, Router, MapReader, Location;
    [Display] Cell, Heading, Shape, Objective, Status, Move, Message, Location, MapFormat, Values, Unknown;
    [FromStr<Err = Error>] Grid, Heading, Headings, Shape, Objective, MapFormat, Values, Unknown;
    [From<(u32, u32)> + From<&'static Cell>] Cell;
    [From<Heading> + From<[Heading; 3]> + FromIterator<Heading>] Headings;
    [Ord] Heading;
    [std::error::Error + 'static] Error;
}

/// The functions that the files under `folder` make public, outside tests and hidden items.
fn public_functions(folder: &Path, names: &mut Vec<String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() && !path.ends_with("tests") {
            public_functions(&path, names);
        } else if path.is_file() {
            let text = fs::read_to_string(path).unwrap().replace("pub const fn", "pub fn");
            let lines: Vec<_> = text.lines().map(str::trim).collect();
            if lines.contains(&"#![doc(hidden)]") {
                continue;
            }
            let shown = lines.windows(2).filter(|pair| pair[0] != "#[doc(hidden)]");
            let rests = shown.filter_map(|pair| pair[1].strip_prefix("pub fn "));
            names.extend(rests.map(|rest| rest.split(['(', '<']).next().unwrap().to_owned()));
        }
    }
}

#[test]
fn no_public_function_is_missing_from_this_file() {
    let mut names = Vec::new();
    public_functions(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &mut names);
    assert!(names.len() > 100);
    let text = include_str!("frozen.rs");
    let listed = |name: &String| {
        text.matches(&format!("::{name} =>")).count() + text.matches(&format!("::{name}(")).count()
    };
    for name in &names {
        let defined = names.iter().filter(|other| *other == name).count();
        assert!(listed(name) >= defined, "add the new `{name}` to the signatures");
    }
}
