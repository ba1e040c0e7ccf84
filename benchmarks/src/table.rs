//! Markdown tables, printed a row at a time.

pub struct Table {
    /// The ratios in each column, for its geometric mean.
    ratios: Vec<Vec<f64>>,
}

pub enum Figure {
    Ratio(f64),
    Seconds(f64),
    Bytes(u64),
    Count(usize),
    Text(String),
}

impl Figure {
    pub const BLANK: Self = Self::Text(String::new());
}

impl Table {
    pub fn new(title: &str, columns: &[&str]) -> Self {
        println!(
            "\n### {title}\n\n| {} |\n|---|{}",
            columns.join(" | "),
            "--:|".repeat(columns.len() - 1)
        );
        Self { ratios: vec![Vec::new(); columns.len() - 1] }
    }

    pub fn row(&mut self, name: &str, figures: impl IntoIterator<Item = Figure>) {
        let cells =
            figures.into_iter().zip(&mut self.ratios).map(|(figure, ratios)| match figure {
                Figure::Ratio(ratio) => {
                    ratios.push(ratio);
                    times(ratio)
                }
                Figure::Seconds(time) if time < 1e-3 => format!("{} µs", rounded(time * 1e6)),
                Figure::Seconds(time) if time < 1.0 => format!("{} ms", rounded(time * 1e3)),
                Figure::Seconds(time) => format!("{} s", rounded(time)),
                Figure::Bytes(bytes) => {
                    format!("{} MiB", rounded(bytes as f64 / f64::from(1 << 20)))
                }
                Figure::Count(count) => count.to_string(),
                Figure::Text(text) => text,
            });
        println!("| {name} | {} |", cells.collect::<Vec<_>>().join(" | "));
    }

    pub fn geometric_means(self) {
        let cells = self.ratios.iter().map(|ratios| {
            if ratios.is_empty() {
                String::new()
            } else {
                format!("**{}**", times(geometric_mean(ratios)))
            }
        });
        println!("| geometric mean | {} |", cells.collect::<Vec<_>>().join(" | "));
    }
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

/// The geometric mean and the range, for a sentence.
pub fn summary(ratios: &[f64]) -> String {
    let least = ratios.iter().copied().fold(f64::INFINITY, f64::min);
    let most = ratios.iter().copied().fold(0.0, f64::max);
    format!("**{}** ({} to {})", times(geometric_mean(ratios)), times(least), times(most))
}

/// A ratio near 1 gets a second decimal, without which a change of a few percent would not show.
pub fn times(ratio: f64) -> String {
    if ratio < 2.0 { format!("{ratio:.2}×") } else { format!("{}×", rounded(ratio)) }
}

pub fn rounded(number: f64) -> String {
    format!("{number:.*}", usize::from(number < 10.0))
}
