//! Text and arrays, as C passes them.

use std::cell::RefCell;
use std::ffi::{CStr, c_char};
use std::{mem, slice};

use crate::status::Error;

/// UTF-8, with no NUL at the end. In text that you get, `data` is never null. Where there is none,
/// as for a line with no speaker, `length` is 0.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Text {
    pub data: *const c_char,
    /// In bytes.
    pub length: usize,
}

impl Text {
    #[inline]
    pub(crate) unsafe fn read<'a>(self) -> Result<&'a str, Error> {
        match array(self.data.cast::<u8>(), self.length)? {
            // SAFETY: ASCII is UTF-8. Nearly every name is, and this check is the quicker by far.
            ascii if ascii.is_ascii() => Ok(unsafe { str::from_utf8_unchecked(ascii) }),
            other => str::from_utf8(other).map_err(|_| Error::NotUtf8),
        }
    }
}

impl Default for Text {
    #[inline]
    fn default() -> Self {
        Self { data: c"".as_ptr(), length: 0 }
    }
}

impl From<&str> for Text {
    #[inline]
    fn from(text: &str) -> Self {
        // An empty string's pointer may dangle, which C's string functions do not allow.
        if text.is_empty() {
            Self::default()
        } else {
            Self { data: text.as_ptr().cast(), length: text.len() }
        }
    }
}

impl From<Option<&str>> for Text {
    #[inline]
    fn from(text: Option<&str>) -> Self {
        text.unwrap_or_default().into()
    }
}

/// Measures a string that ends in NUL, without copying it. Null is empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yarnspool_text(string: *const c_char) -> Text {
    if string.is_null() {
        return Text::default();
    }
    Text { data: string, length: CStr::from_ptr(string).count_bytes() }
}

#[inline]
pub(crate) unsafe fn array<'a, T>(data: *const T, length: usize) -> Result<&'a [T], Error> {
    match length {
        0 => Ok(&[]),
        _ if data.is_null() => Err(Error::Null),
        _ if length > isize::MAX as usize / size_of::<T>() => Err(Error::TooLong),
        _ => Ok(slice::from_raw_parts(data, length)),
    }
}

thread_local!(static MADE: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });

/// Keeps `texts` for the caller in place of the last ones, which may have been its arguments. So
/// this comes after every use of those.
pub(crate) fn made(mut texts: Vec<String>) -> Vec<Text> {
    let views = texts.iter().map(|it| it.as_str().into()).collect();
    // A game may save from a static's destructor, after the thread's storage has gone. The text is
    // then left for the end of the process.
    if MADE.try_with(|made| mem::swap(&mut *made.borrow_mut(), &mut texts)).is_err() {
        texts.into_iter().for_each(mem::forget);
    }
    views
}

pub(crate) fn made_one(text: String) -> Text {
    made(vec![text])[0]
}
