//! A window on a stream of bytes. A byte order mark is dropped, and UTF-16 arrives as UTF-8.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::fault::{malformed, unreadable};
use crate::geometry::{Result, memory};

/// How many bytes are asked of the stream at once.
const CHUNK: usize = 1 << 16;
/// The most bytes of a Tiled map or a workbook.
#[cfg(any(feature = "tiled", feature = "xlsx"))]
pub(super) const LARGEST_FILE: usize = 1 << 30;

pub(crate) struct Source<R> {
    #[cfg(feature = "encodings")]
    reader: encoding_rs_io::DecodeReaderBytes<Gauge<R>, Vec<u8>>,
    #[cfg(not(feature = "encodings"))]
    reader: Gauge<R>,
    flowing: Arc<AtomicBool>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    ended: bool,
}

impl<R: Read> Source<R> {
    /// Reads nothing yet.
    pub(crate) fn new(reader: R) -> Self {
        let (reader, flowing) = (BufReader::with_capacity(CHUNK, reader), Arc::default());
        let reader = Gauge { reader, was_full: false, flowing: Arc::clone(&flowing) };
        #[cfg(feature = "encodings")]
        let reader = encoding_rs_io::DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(reader);
        Self { reader, flowing, buffer: Vec::new(), start: 0, end: 0, ended: false }
    }

    /// What has been read and not yet consumed.
    #[inline]
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    #[inline]
    pub(crate) fn consume(&mut self, count: usize) -> &[u8] {
        self.start += count;
        &self.buffer[self.start - count..self.start]
    }

    /// Whether [`Self::fill`] is unlikely to wait.
    pub(crate) fn is_flowing(&self) -> bool {
        self.flowing.load(Relaxed)
    }

    /// Reads once more, and waits only if nothing has arrived, or for the stream's first three
    /// bytes. `false` once the input has ended.
    pub(crate) fn fill(&mut self) -> Result<bool> {
        #[cfg(not(feature = "encodings"))]
        if self.buffer.is_empty() {
            return self.begin_utf8();
        }
        self.read_chunk()
    }

    /// At least `count` bytes, unless the input ends first.
    pub(crate) fn peek(&mut self, count: usize) -> Result<&[u8]> {
        while self.bytes().len() < count && self.fill()? {}
        Ok(self.bytes())
    }

    /// All of a file that can only be parsed whole.
    #[cfg(any(feature = "tiled", feature = "xlsx"))]
    pub(super) fn whole(&mut self) -> Result<&[u8]> {
        if self.peek(LARGEST_FILE + 1)?.len() <= LARGEST_FILE {
            return Ok(self.bytes());
        }
        let cause = format!("the file is over the limit of {LARGEST_FILE} bytes");
        Err(crate::geometry::Error::new(crate::geometry::ErrorKind::TooLarge, cause))
    }

    fn read_chunk(&mut self) -> Result<bool> {
        if self.ended {
            return Ok(false);
        }
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if let Some(extra) = (self.end + CHUNK).checked_sub(self.buffer.len()) {
            memory::reserve(&mut self.buffer, extra)?;
            self.buffer.resize(self.end + CHUNK, 0);
        }
        let count = loop {
            match self.reader.read(&mut self.buffer[self.end..][..CHUNK]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result.map_err(unreadable)?,
            }
        };
        (self.end, self.ended) = (self.end + count, count == 0);
        Ok(!self.ended)
    }

    /// A build without a decoder takes UTF-8 alone, with or without its mark.
    #[cfg(not(feature = "encodings"))]
    fn begin_utf8(&mut self) -> Result<bool> {
        const MARK: &[u8] = "\u{feff}".as_bytes();
        while self.end < MARK.len() && self.read_chunk()? {}
        if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] = self.bytes() {
            return Err(super::fault::needs_feature("UTF-16 text", "encodings"));
        } else if self.bytes().starts_with(MARK) {
            self.start = MARK.len();
        }
        Ok(self.end > 0)
    }
}

/// Tells a file, which has more to give at once, from a dialogue, which waits for an answer. The
/// decoder hides the sizes of the reads and does not lend its reader, hence the shared flag.
struct Gauge<R> {
    reader: BufReader<R>,
    /// Whether the stream gave a whole chunk when it was last read.
    was_full: bool,
    flowing: Arc<AtomicBool>,
}

impl<R: Read> Read for Gauge<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let reads_stream = self.reader.buffer().is_empty();
        let count = self.reader.read(bytes)?;
        let left = self.reader.buffer().len();
        if reads_stream {
            self.was_full = count + left == CHUNK;
        }
        self.flowing.store(self.was_full || left > 0, Relaxed);
        Ok(count)
    }
}

/// Gives the bytes of a file that a map names, where there is no disk to find it on.
pub(super) type Fetch<'a> = &'a dyn Fn(&Path) -> io::Result<Vec<u8>>;

pub(crate) fn open(path: &Path) -> Result<File> {
    let file = match path.is_dir() {
        true => Err(io::ErrorKind::IsADirectory.into()),
        false => File::open(path),
    };
    file.map_err(|error| unreadable(error).in_file(path))
}

/// UTF-8, or else Windows-1252.
#[inline]
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    match std::str::from_utf8(bytes) {
        Ok(text) => Ok(Cow::Borrowed(text)),
        #[cfg(feature = "encodings")]
        Err(_) => {
            // A byte becomes at most three.
            memory::ensure_room(bytes.len().saturating_mul(3))?;
            Ok(encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0)
        }
        #[cfg(not(feature = "encodings"))]
        Err(_) => Err(super::fault::needs_feature("text that is not UTF-8", "encodings")),
    }
}

/// As [`decode`], less the no-break spaces and invisible marks of web pages and chats, and the ^Z of DOS.
pub(super) fn decode_visible(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let text = decode(bytes)?;
    let invisible = ['\u{200b}', '\u{fe0f}', '\u{feff}', '\u{1a}'];
    let odd = |symbol| symbol == '\u{a0}' || invisible.contains(&symbol);
    if text.is_ascii() && !text.trim_end().ends_with('\u{1a}') || !text.contains(odd) {
        return Ok(text);
    }
    let mut plain = String::new();
    plain.try_reserve_exact(text.len()).map_err(|_| memory::exhausted(text.len()))?;
    let visible = text.chars().filter(|symbol| !invisible.contains(symbol));
    plain.extend(visible.map(|symbol| if symbol == '\u{a0}' { ' ' } else { symbol }));
    Ok(Cow::Owned(plain))
}

/// Refuses a file whose first bytes are not text, by name where it is a common kind.
pub(crate) fn check_is_text(head: &[u8]) -> Result<()> {
    let cause = match head {
        [b'P', b'K', 3, 4, ..] => {
            "this is a zip archive, such as .xlsx or .npz; save the sheet as CSV, or unpack it"
        }
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            "this is an Office document of the old kind, or has a password; save the sheet as CSV"
        }
        [0x1f, 0x8b, ..] => "this file is compressed with gzip; unpack it first",
        [b'%', b'P', b'D', b'F', ..] => "this is a PDF document, not text or a bitmap",
        [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => {
            "TIFF images are not read; save it as PNG"
        }
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => {
            "WebP images are not read; save it as PNG"
        }
        _ if head.iter().take(1024).any(|&byte| byte == 0) => {
            "this is binary data of an unknown kind, or UTF-16 text without its byte order mark"
        }
        _ => return Ok(()),
    };
    Err(malformed(cause))
}
