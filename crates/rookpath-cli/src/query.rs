//! The flags of a query, made from the library's option table, and the query that they give.

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgGroup, ArgMatches, Args, Command, FromArgMatches, value_parser};
use rookpath::frontend::{Call, QUERY_OPTIONS, QueryOption, Setter, Topic, Unit, Units};
use rookpath::{Headings, Objective, Query, Stop};

use crate::args::values::{Position, Via, non_negative, number, one_of};
use crate::dialect::{flag, long_flag, render};
use crate::failure::Result;
use crate::map::LoadedMap;

/// The commands that take a query. Each has the name of its call.
const CALLS: [Call; 6] =
    [Call::Route, Call::Tradeoffs, Call::Batch, Call::Field, Call::Matrix, Call::Wires];

/// A flag for every option. Those that a command refuses are parsed too, so that the error can say
/// more than that they are unknown.
pub struct QueryArgs(ArgMatches);

impl Args for QueryArgs {
    fn augment_args(command: Command) -> Command {
        // Clap's usage line names a group's flags together, as for the structs that derive `Args`.
        let names = QUERY_OPTIONS.iter().map(|option| option.name);
        let group = ArgGroup::new("QueryArgs").multiple(true).args(names);
        command.group(group).args(QUERY_OPTIONS.iter().map(definition))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for QueryArgs {
    fn from_arg_matches(matches: &ArgMatches) -> clap::error::Result<Self> {
        Ok(Self(matches.clone()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> clap::error::Result<()> {
        self.0.clone_from(matches);
        Ok(())
    }
}

fn definition(option: &QueryOption) -> Arg {
    let heading = match option.topic {
        Topic::Common => None,
        Topic::Ends => Some("Stops, and ends that cannot be reached"),
        Topic::Seconds => Some("Seconds"),
        Topic::Moves => Some("Moves and their limits"),
    };
    let arg = Arg::new(option.name).long(long_flag(option.name));
    let arg = arg.aliases(option.alias()).help(help(option)).help_heading(heading);
    // A negative number is a value, and no flag.
    let numeric = |arg: Arg| arg.allow_hyphen_values(true);
    let arg = match option.setter {
        Setter::Flag(_) => return arg.action(ArgAction::SetTrue),
        Setter::Cells(_) => {
            numeric(arg).value_parser(value_parser!(Position)).action(ArgAction::Append)
        }
        Setter::Stops(_) => numeric(arg).value_parser(value_parser!(Via)).action(ArgAction::Append),
        Setter::Count(_) => numeric(arg).value_parser(value_parser!(u32)),
        // Where the setter itself refuses a negative number, it need not wait for the map.
        Setter::Number(set) if set(Query::default(), -1.0).is_err() => {
            numeric(arg).value_parser(non_negative)
        }
        Setter::Number(_) => numeric(arg).value_parser(number),
        Setter::Headings(_) => arg.value_parser(value_parser!(Headings)),
        Setter::Objective(_) => {
            arg.value_parser(one_of::<Objective, 3>(["cost", "turns", "length"]))
        }
    };
    arg.value_name(option.value_name)
}

/// The option's help, with each name between backticks spelled as a flag.
fn help(option: &QueryOption) -> String {
    let spell = |(index, piece): (usize, &str)| match index % 2 {
        0 => piece.to_owned(),
        _ => flag(piece),
    };
    option.help.split('`').enumerate().map(spell).collect()
}

/// Leaves out of each command's help the flags that it refuses.
pub fn hide_refused(program: Command) -> Command {
    let refused = |call: Call| QUERY_OPTIONS.iter().filter(move |it| call.accept(it).is_err());
    let refusing = CALLS.into_iter().filter(|&call| refused(call).next().is_some());
    refusing.fold(program, |program, call| {
        let hide = |arg: Arg| {
            let hidden = refused(call).any(|option| arg.get_id() == option.name);
            arg.hide(hidden)
        };
        program.mut_subcommand(call.name(), |command| command.mut_args(hide))
    })
}

/// Fails if the command was given a flag that it refuses.
pub fn check_refused(program: &ArgMatches) -> clap::error::Result<()> {
    let accepted = CALLS.into_iter().try_for_each(|call| {
        let Some(matches) = program.subcommand_matches(call.name()) else { return Ok(()) };
        given(matches).try_for_each(|option| call.accept(option))
    });
    accepted.map_err(|error| {
        clap::Error::raw(ErrorKind::ArgumentConflict, render(error.message(), Units::Cells) + "\n")
    })
}

fn given(matches: &ArgMatches) -> impl Iterator<Item = &'static QueryOption> {
    let typed = Some(ValueSource::CommandLine);
    QUERY_OPTIONS.iter().filter(move |option| matches.value_source(option.name) == typed)
}

impl QueryArgs {
    /// The query, in cells and checked.
    pub fn on(&self, map: &LoadedMap) -> Result<Query> {
        self.checked(map, Query::check)
    }

    /// As [`Self::on`], for wires.
    pub fn for_wires(&self, map: &LoadedMap) -> Result<Query> {
        self.checked(map, Query::check_for_wires)
    }

    fn checked(&self, map: &LoadedMap, check: fn(&Query) -> rookpath::Result<()>) -> Result<Query> {
        let query = given(&self.0)
            .try_fold(Query::default(), |query, option| self.set(query, option, map))?;
        check(&query)?;
        Ok(query)
    }

    /// Whether routes will have a time.
    pub fn has_speed(&self) -> bool {
        given(&self.0).any(|option| option.name == "speed")
    }

    fn set(&self, query: Query, option: &QueryOption, map: &LoadedMap) -> Result<Query> {
        Ok(match option.setter {
            Setter::Flag(set) => set(query, true),
            Setter::Cells(set) => {
                let (positions, flag) = (self.0.get_many(option.name), flag(option.name));
                let cells = positions.into_iter().flatten().map(|&at| map.cell(&flag, at));
                set(query, cells.collect::<Result<_>>()?)
            }
            Setter::Stops(set) => {
                let stops =
                    self.0.get_many(option.name).into_iter().flatten().map(|&Via(at, headings)| {
                        Ok(headings
                            .into_iter()
                            .fold(Stop::new(map.cell(&flag(option.name), at)?), Stop::facing))
                    });
                set(query, stops.collect::<Result<_>>()?)
            }
            Setter::Count(set) => set(query, self.value(option)),
            Setter::Number(set) => {
                let number = match option.unit {
                    Unit::Length => map.units.in_cells(self.value(option)),
                    Unit::Speed => map.units.speed_in_cells(self.value(option)),
                    // The table lists `minimize` and `speed` first, so the query has those by now.
                    Unit::Measure => map.units.measure_in_cells(&query, self.value(option)),
                    Unit::None | Unit::Position => self.value(option),
                };
                set(query, number)?
            }
            Setter::Headings(set) => set(query, self.value(option)),
            Setter::Objective(set) => set(query, self.value(option)),
        })
    }

    fn value<T: Copy + Send + Sync + 'static>(&self, option: &QueryOption) -> T {
        *self.0.get_one(option.name).expect("a flag that was given has a value")
    }
}
