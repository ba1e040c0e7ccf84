//! The legend under a picture.

use super::Picture;
use super::ground::{self, FLOOR, MARGIN, NO_TURN, REACHED, Rgb, START_AND_GOAL, UNKNOWN, WALL};
use super::marks::Mark;
use super::routes::{hollow, reverses, route_color};
use super::scene::{FAINT, INK, LETTER, Point, Primitive, Scene};
use super::signs::{Sign, is_detailed, signs};
use crate::geometry::{Heading, counted, rounded};
use crate::model::{Field, Objective, Status};

/// A sample of something in the picture.
enum Key {
    Route(Rgb),
    Backward(Rgb),
    Mark(Mark),
    Stop,
    /// A wire from its dot to its arrowhead.
    Wire,
    Unrouted,
    Sign(Sign),
    Tone(u8),
    /// The ramp, after the words for its low end.
    Ramp(String),
}

const RAMP_STEPS: u8 = 32;

impl Key {
    /// At a zoom of 1.
    fn width(&self) -> f32 {
        match self {
            Self::Ramp(low) => (low.len() + 1) as f32 * LETTER[0] + f32::from(RAMP_STEPS) * 4.0,
            Self::Route(_) | Self::Backward(_) => 24.0,
            Self::Wire => 36.0,
            _ => 16.0,
        }
    }
}

impl Scene {
    /// Sets the entries in lines like words, and makes the scene taller by those lines.
    pub(super) fn add_legend(&mut self, picture: &Picture) {
        let (zoom, left) = (self.zoom, self.border());
        let (mut x, mut y) = (left, self.height as f32 - 4.0 * zoom);
        for (key, text) in self.entries(picture) {
            let indent = (key.width() + 7.0) * zoom;
            let width = indent + text.len() as f32 * LETTER[0] * zoom;
            if x > left && x + width > self.width as f32 - left {
                (x, y) = (left, y + (LETTER[1] + 6.0) * zoom);
            }
            self.add_key(key, [x, y]);
            self.shapes.push(Primitive::Text { corner: [x + indent, y], text });
            x += width + 14.0 * zoom;
            self.width = self.width.max((width + 2.0 * left) as u32);
        }
        self.height = (y + (LETTER[1] + 12.0) * zoom) as u32;
    }

    fn entries(&self, picture: &Picture) -> Vec<(Key, String)> {
        let mut entries = answers(picture);
        if let Some((low, high)) = self.ground.range {
            entries.push(match picture.field {
                Some(field) => {
                    let low = format!("{} {}", name(field), picture.scaled(low));
                    (Key::Ramp(low), picture.value(field, high))
                }
                None => (Key::Ramp(format!("weight {low}")), high.to_string()),
            });
        }
        let (map, routes) = (&picture.grid.map, &picture.routes);
        let ends = |status| routes.iter().any(|route| route.status() == status);
        let has = |is_it: fn(Sign) -> bool| signs(map).any(|(_, sign)| is_it(sign));
        let tone = |tone| self.ground.tones.contains(&tone).then_some(Key::Tone(tone));
        let unreached = match (picture.field, picture.within) {
            (Some(field), Some(value)) => format!("not within {}", picture.value(field, value)),
            _ => "no route".to_owned(),
        };
        let stops = match routes[..] {
            // Only stops in any order can be out of turn, and those are few.
            [route] if !route.stops().is_sorted() => route
                .stops()
                .fold("stops, in the order".to_owned(), |text, stop| format!("{text} {stop}")),
            _ => "stop".to_owned(),
        };
        let reversing = routes.iter().position(|route| reverses(route));
        let has_starts = !routes.is_empty() || !picture.starts.is_empty();
        let has_goals = ends(Status::Found) || !picture.goals.is_empty();
        let has_stops = routes.iter().any(|route| route.stops().next().is_some())
            || !picture.missed_stops().is_empty();
        let thin_wall = Key::Sign(Sign::ThinWall(Heading::East));
        let lane = Key::Sign(Sign::Lane(Heading::East));
        let no_turn = if is_detailed(map) { Key::Sign(Sign::NoTurn) } else { Key::Tone(NO_TURN) };
        let others = [
            (tone(REACHED), "what the start can reach"),
            (reversing.map(|index| Key::Backward(route_color(index, routes.len()))), "backward"),
            (has_starts.then_some(Key::Mark(Mark::Start)), "start"),
            (has_goals.then_some(Key::Mark(Mark::Goal)), "goal"),
            (tone(START_AND_GOAL), "both"),
            (ends(Status::Closest).then_some(Key::Mark(Mark::Closest)), "closest to a goal"),
            (has_stops.then_some(Key::Stop), &stops),
            (Some(Key::Tone(WALL)), "blocked"),
            (tone(UNKNOWN), "unknown"),
            (has(|sign| matches!(sign, Sign::ThinWall(_))).then_some(thin_wall), "thin wall"),
            (has(|sign| matches!(sign, Sign::Lane(_))).then_some(lane), "one way"),
            (has(|sign| matches!(sign, Sign::NoTurn)).then_some(no_turn), "no turns"),
            (tone(MARGIN), "clearance"),
            (picture.field.and_then(|_| tone(FLOOR)), &unreached),
        ];
        entries.extend(others.into_iter().filter_map(|(key, text)| Some((key?, text.to_owned()))));
        entries
    }

    fn add_key(&mut self, key: Key, [x, y]: Point) {
        let (zoom, width) = (self.zoom, key.width());
        let at = |right: f32, down: f32| [x + right * zoom, y + down * zoom];
        let patch = |corner, across: f32, down: f32, color| Primitive::Rectangle {
            corner,
            size: [across * zoom, down * zoom],
            color,
        };
        match key {
            Key::Route(color) | Key::Backward(color) => {
                let (ends, width) = ([at(2.0, 10.0), at(width - 2.0, 10.0)], 5.0 * zoom);
                self.shapes.push(Primitive::Line { points: ends.to_vec(), width, color });
                if matches!(key, Key::Backward(_)) {
                    self.shapes.push(hollow(ends.to_vec(), width));
                }
            }
            Key::Wire => {
                let (start, tip) = (at(4.0, 10.0), at(width, 10.0));
                let points = vec![start, at(width - 5.0, 10.0)];
                self.shapes.push(Primitive::Line { points, width: 2.0 * zoom, color: INK });
                self.shapes.push(Primitive::Disc { centre: start, radius: 3.6 * zoom, color: INK });
                self.add_arrowhead(tip, Heading::East, 10.0 * zoom, INK);
            }
            Key::Unrouted => self.add_cross(at(8.0, 10.0), 12.0 * zoom),
            Key::Stop => self.add_stop(at(8.0, 10.0), 6.0 * zoom),
            Key::Sign(sign) => {
                let size = if matches!(sign, Sign::ThinWall(_)) { 16.0 } else { 26.0 };
                self.shapes.extend(self.sign(sign, at(8.0, 10.0), size * zoom));
            }
            Key::Mark(mark) => self.add_mark(mark, at(8.0, 10.0), 7.5 * zoom),
            Key::Tone(tone) => self.shapes.extend([
                patch(at(0.0, 2.0), 16.0, 16.0, FAINT),
                patch(at(1.0, 3.0), 14.0, 14.0, self.ground.color(tone)),
            ]),
            Key::Ramp(text) => {
                self.shapes.push(Primitive::Text { corner: [x, y], text });
                for step in 0..RAMP_STEPS {
                    let tone = ground::ramp(f64::from(step) / f64::from(RAMP_STEPS - 1));
                    let corner = at(width - f32::from(RAMP_STEPS - step) * 4.0, 3.0);
                    self.shapes.push(patch(corner, 4.0, 14.0, self.ground.color(tone)));
                }
            }
        }
    }
}

/// The entries of the routes and the wires.
fn answers(picture: &Picture) -> Vec<(Key, String)> {
    let mut entries = Vec::new();
    let cost = |cost| {
        format!("{}{}", picture.scaled(cost), if picture.is_in_metres() { " m" } else { "" })
    };
    for (index, route) in picture.routes.iter().enumerate() {
        let mut text = format!("{}, cost {}", counted(route.turns(), "turn"), cost(route.cost()));
        text.extend(route.time().map(|time| format!(", {} s", rounded(time, time))));
        entries.push((Key::Route(route_color(index, picture.routes.len())), text));
    }
    if let Some(layout) = picture.layout {
        let routed = layout.routes.iter().flatten().count();
        let wires = counted(routed, "wire");
        let crossings = counted(layout.crossings.iter().sum::<u64>() / 2, "crossing");
        entries.push((Key::Wire, format!("{wires}, {crossings}, total {}", cost(layout.total))));
        let unrouted = layout.routes.len() - routed;
        entries.extend((unrouted > 0).then(|| (Key::Unrouted, format!("{unrouted} unrouted"))));
    }
    entries
}

/// What the values of `field` are.
fn name(field: &Field) -> String {
    let measure = field.speed.map_or(field.objective.to_string(), |_| "time".to_owned());
    measure + if field.is_from_start { " from start" } else { " to goal" }
}

impl Picture<'_> {
    fn is_in_metres(&self) -> bool {
        self.frame.is_some_and(|frame| frame.resolution() == self.scale)
    }

    fn scaled(&self, value: f64) -> f64 {
        rounded(value * self.scale, self.scale)
    }

    /// A `value` of `field`, with its unit. That of a scale which no frame explains is not known.
    fn value(&self, field: &Field, value: f64) -> String {
        let value = self.scaled(value);
        match field.objective {
            _ if field.speed.is_some() => format!("{value} s"),
            Objective::Turns => counted(value, "turn"),
            _ if self.is_in_metres() => format!("{value} m"),
            _ if self.scale == 1.0 => counted(value, "cell"),
            _ => value.to_string(),
        }
    }
}
