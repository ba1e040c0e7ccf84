//! The two contest judges.

mod analogimon;
mod obstacle_course;

use std::io::Read;

use fastrand::Rng;

/// Gives its bytes in pieces of random length, as a pipe may.
struct Pieces<'a>(&'a [u8], Rng);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let len = self.1.usize(1..300).min(buffer.len());
        self.0.read(&mut buffer[..len])
    }
}

/// Every truncation of `text`, and copies with one byte changed.
fn damaged(text: &str) -> impl Iterator<Item = Vec<u8>> {
    let mut random = Rng::with_seed(2);
    let mutated = std::iter::repeat_with(move || {
        let mut bytes = text.as_bytes().to_vec();
        bytes[random.usize(..text.len())] = random.choice(*b"0129 \r\n-.xAB\0\xc3\xff").unwrap();
        bytes
    });
    (0..text.len()).map(|len| text.as_bytes()[..len].to_vec()).chain(mutated.take(2000))
}

/// A contest's sample input, and its answer.
fn sample(name: &str) -> (std::fs::File, u64) {
    let data = std::env::var_os("ROOKPATH_DATA").expect("ROOKPATH_DATA names the data folder");
    let path =
        |extension| std::path::Path::new(&data).join(format!("judges/{name}.sample.{extension}"));
    let answer = std::fs::read_to_string(path("out")).unwrap().trim().parse().unwrap();
    (std::fs::File::open(path("in")).unwrap(), answer)
}
