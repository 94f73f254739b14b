//! The places where a caller wants results. Each is checked before anything is changed.

use std::mem::MaybeUninit;

use crate::status::Error;

#[inline]
pub(crate) fn required<T>(pointer: Option<T>) -> Result<T, Error> {
    let Some(pointer) = pointer else { return Err(Error::Null) };
    Ok(pointer)
}

/// Room for the start of a list, and for its whole length.
pub(crate) struct List<'a, T> {
    items: *mut T,
    capacity: usize,
    count: &'a mut MaybeUninit<usize>,
}

impl<'a, T> List<'a, T> {
    pub unsafe fn new(
        items: *mut T,
        capacity: usize,
        count: Option<&'a mut MaybeUninit<usize>>,
    ) -> Result<Self, Error> {
        if items.is_null() && capacity > 0 {
            return Err(Error::Null);
        }
        Ok(Self { items, capacity, count: required(count)? })
    }

    pub fn fill(self, all: impl IntoIterator<Item = impl Into<T>>) -> Result<(), Error> {
        let mut count = 0;
        for item in all {
            if count < self.capacity {
                // SAFETY: The caller of `new` gave room for `capacity` items.
                unsafe { self.items.add(count).write(item.into()) };
            }
            count += 1;
        }
        self.count.write(count);
        Ok(())
    }
}
