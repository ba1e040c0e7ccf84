//! Messages for the language bindings, where a change to a grid is a method and not an option.
#![doc(hidden)]

use crate::geometry::{Dialect, Error};

/// The argument or method that stands for a setting of a message, in snake case.
pub fn name_of(setting: &str) -> &str {
    match setting {
        "format" => "map_format",
        "clearance" | "turn_clearance" | "wall_range" => "radius",
        "wall_cost" => "cost",
        "keep_out" => "with_keep_out",
        "speed_mask" => "with_speed_mask",
        "no_exit" => "close_exits",
        "thin_wall" => "add_thin_walls",
        name => name,
    }
}

/// An exception's text: the place and the message between `before` and `after`, and then the line at fault.
pub fn text_of(error: &Error, dialect: &dyn Dialect, before: &str, after: &str) -> String {
    let (place, cause) = (error.location(), error.message().render(dialect));
    let mut text = match place.to_string() {
        place if place.is_empty() => format!("{before}{cause}{after}"),
        place => format!("{before}{place}: {cause}{after}"),
    };
    if let Some((line, indent)) = place.excerpt() {
        text += &format!("\n    {line}\n    {:indent$}^", "");
    }
    text
}
