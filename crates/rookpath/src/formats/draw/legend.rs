//! The legend under a picture.

use super::Picture;
use super::ground::{self, FLOOR, MARGIN, NO_TURN, Rgb, WALL};
use super::scene::{FAINT, INK, LETTER, Mark, Point, Primitive, Scene, route_color};
use super::signs::{Sign, is_detailed, signs};
use super::stops::reverses;
use crate::geometry::{Heading, counted};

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
        let mut entries = Vec::new();
        for (index, route) in picture.routes.iter().enumerate() {
            let (turns, cost) = (route.turns(), rounded(route.cost() * picture.scale));
            let time =
                route.time().map(|time| format!(", {} s", rounded(time))).unwrap_or_default();
            let text = format!("{}, cost {cost}{time}", counted(turns, "turn"));
            entries.push((Key::Route(route_color(index, picture.routes.len())), text));
        }
        if let Some(layout) = picture.layout {
            let routed = layout.routes.iter().flatten().count();
            let wires = counted(routed, "wire");
            let crossings = counted(layout.crossings.iter().sum::<u64>() / 2, "crossing");
            let total = rounded(layout.total * picture.scale);
            entries.push((Key::Wire, format!("{wires}, {crossings}, total {total}")));
            let unrouted = layout.routes.len() - routed;
            entries.extend((unrouted > 0).then(|| (Key::Unrouted, format!("{unrouted} unrouted"))));
        }
        if let Some((low, high)) = self.ground.range {
            let (name, scale) =
                if picture.field.is_some() { ("", picture.scale) } else { ("weight ", 1.0) };
            entries.push((
                Key::Ramp(format!("{name}{}", rounded(low * scale))),
                rounded(high * scale),
            ));
        }
        let routed = !picture.routes.is_empty();
        let unreached = match picture.within {
            Some(value) => format!("not within {}", rounded(value * picture.scale)),
            None => "no route".to_owned(),
        };
        let (map, routes) = (&picture.grid.map, &picture.routes);
        let reversing = routes.iter().position(|route| reverses(route));
        let has = |is_it: fn(Sign) -> bool| signs(map).any(|(_, sign)| is_it(sign));
        let no_turn = if is_detailed(map) { Key::Sign(Sign::NoTurn) } else { Key::Tone(NO_TURN) };
        let stops = match routes[..] {
            // Only stops in any order can be out of turn, and those are few.
            [route] if !route.stops().is_sorted() => route
                .stops()
                .fold("stops, in the order".to_owned(), |text, stop| format!("{text} {stop}")),
            _ => "stop".to_owned(),
        };
        let others = [
            (
                reversing.is_some(),
                Key::Backward(route_color(reversing.unwrap_or(0), routes.len())),
                "backward",
            ),
            (routed || !picture.starts.is_empty(), Key::Mark(Mark::Start), "start"),
            (routed || !picture.goals.is_empty(), Key::Mark(Mark::Goal), "goal"),
            (routes.iter().any(|route| route.stops().next().is_some()), Key::Stop, &stops),
            (true, Key::Tone(WALL), "blocked"),
            (
                has(|sign| matches!(sign, Sign::ThinWall(_))),
                Key::Sign(Sign::ThinWall(Heading::East)),
                "thin wall",
            ),
            (
                has(|sign| matches!(sign, Sign::Lane(_))),
                Key::Sign(Sign::Lane(Heading::East)),
                "one way",
            ),
            (has(|sign| matches!(sign, Sign::NoTurn)), no_turn, "no turns"),
            (self.ground.tones.contains(&MARGIN), Key::Tone(MARGIN), "clearance"),
            (
                picture.field.is_some() && self.ground.tones.contains(&FLOOR),
                Key::Tone(FLOOR),
                &unreached,
            ),
        ];
        let shown = others.into_iter().filter(|(shown, ..)| *shown);
        entries.extend(shown.map(|(_, key, text)| (key, text.to_owned())));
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
                    self.hollow_out(ends, width);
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
            Key::Mark(mark) => self.add_mark(mark, at(8.0, 10.0), 7.5 * zoom, None),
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

pub(super) fn rounded(value: f64) -> String {
    ((value * 1e3).round() / 1e3).to_string()
}
