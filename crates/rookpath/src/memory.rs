//! Fallible allocation, so that running out of memory is an error and not an abort.

use bytemuck::Zeroable;

use crate::error::{Error, ErrorKind, Result};

#[cold]
pub(crate) fn exhausted(bytes: usize) -> Error {
    let mebibytes = bytes.div_ceil(1 << 20);
    Error::new(ErrorKind::OutOfMemory, format!("out of memory: could not reserve {mebibytes} MiB"))
}

/// Zeroed memory straight from the allocator, whose pages cost nothing until they are touched.
pub(crate) fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>> {
    bytemuck::try_zeroed_vec(len).map_err(|()| exhausted(len.saturating_mul(size_of::<T>())))
}

/// Makes `items` `len` zeros.
pub(crate) fn rezero<T: Zeroable>(items: &mut Vec<T>, len: usize) -> Result<()> {
    if items.len() == len {
        bytemuck::fill_zeroes(items);
    } else {
        *items = zeroed(len)?;
    }
    Ok(())
}

pub(crate) fn filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>> {
    let mut items = Vec::new();
    reserve(&mut items, len)?;
    items.resize(len, value);
    Ok(items)
}

pub(crate) fn copied<T: Copy>(items: &[T]) -> Result<Vec<T>> {
    let mut copy = Vec::new();
    reserve(&mut copy, items.len())?;
    copy.extend_from_slice(items);
    Ok(copy)
}

/// Makes room for `extra` more items.
#[inline(always)]
pub(crate) fn reserve<T>(items: &mut Vec<T>, extra: usize) -> Result<()> {
    if items.capacity() - items.len() >= extra { Ok(()) } else { grow(items, extra) }
}

#[inline(always)]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    reserve(items, 1)?;
    items.push(item);
    Ok(())
}

#[cold]
fn grow<T>(items: &mut Vec<T>, extra: usize) -> Result<()> {
    // Doubling a large buffer would waste much of a capped address space.
    let large = size_of_val(items.as_slice()) > 64 << 20;
    let extra = extra.max(if large { items.len() / 8 } else { items.len().max(8) });
    let bytes = items.len().saturating_add(extra).saturating_mul(size_of::<T>());
    items.try_reserve_exact(extra).map_err(|_| exhausted(bytes))
}
