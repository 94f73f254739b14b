//! Handles that can be checked, where a pointer could only be trusted.
//!
//! A handle is a slot's index and generation. Slots never move and are never freed, so finding one
//! takes no lock, and any number at all is safe to look up.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;

use try_lock::{Locked, TryLock};

use crate::status::Error;

pub(crate) struct Registry<T> {
    /// Chunk `n` has the slots from `2^n` on, so index 0 is nothing's.
    chunks: [OnceLock<Chunk<T>>; 32],
    indexes: Mutex<Indexes>,
}

type Chunk<T> = Box<[TryLock<Slot<T>>]>;

struct Indexes {
    highest: u32,
    vacant: Vec<u32>,
}

/// A cache line each, so that dialogues on different threads do not slow each other.
#[repr(align(64))]
struct Slot<T> {
    generation: u32,
    value: Option<Box<T>>,
}

impl<T> Registry<T> {
    pub const fn new() -> Self {
        let indexes = Mutex::new(Indexes { highest: 0, vacant: Vec::new() });
        Self { chunks: [const { OnceLock::new() }; 32], indexes }
    }

    pub fn insert(&self, value: T) -> u64 {
        let index = {
            let mut indexes = self.indexes();
            indexes.vacant.pop().unwrap_or_else(|| {
                indexes.highest += 1;
                indexes.highest
            })
        };
        let chunk = index.ilog2();
        let vacant = |_| TryLock::new(Slot { generation: 0, value: None });
        self.chunks[chunk as usize].get_or_init(|| (0..1u32 << chunk).map(vacant).collect());
        // Only a call with a stale handle could have it, and only for a moment.
        let mut slot = patiently(|| self.lock(index)).expect("its chunk has just been made");
        slot.value = Some(Box::new(value));
        u64::from(slot.generation) << 32 | u64::from(index)
    }

    /// Refuses, and does not wait, if the value is in use: this may be a callback from that use.
    #[inline]
    pub fn with<R>(
        &self,
        handle: u64,
        work: impl FnOnce(&mut T) -> Result<R, Error>,
    ) -> Result<R, Error> {
        work(self.find(handle)?.value.as_mut().ok_or(Error::StaleHandle)?)
    }

    pub fn remove(&self, handle: u64) -> Result<Box<T>, Error> {
        let mut slot = self.find(handle)?;
        let value = slot.value.take().ok_or(Error::StaleHandle)?;
        slot.generation = slot.generation.wrapping_add(1);
        drop(slot);
        self.indexes().vacant.push(handle as u32);
        Ok(value)
    }

    #[inline]
    fn find(&self, handle: u64) -> Result<Locked<'_, Slot<T>>, Error> {
        if handle == 0 {
            return Err(Error::Null);
        }
        let slot = self.lock(handle as u32)?;
        if u64::from(slot.generation) == handle >> 32 { Ok(slot) } else { Err(Error::StaleHandle) }
    }

    #[inline]
    fn lock(&self, index: u32) -> Result<Locked<'_, Slot<T>>, Error> {
        let Some(chunk) = index.checked_ilog2() else { return Err(Error::StaleHandle) };
        let Some(slots) = self.chunks[chunk as usize].get() else { return Err(Error::StaleHandle) };
        let Some(slot) = slots[index as usize - slots.len()].try_lock() else {
            return Err(Error::Busy);
        };
        Ok(slot)
    }

    fn indexes(&self) -> MutexGuard<'_, Indexes> {
        self.indexes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// For a slot that is only ever held briefly, and never while the game's code runs.
pub(crate) fn patiently<R>(attempt: impl Fn() -> Result<R, Error>) -> Result<R, Error> {
    loop {
        match attempt() {
            Err(Error::Busy) => thread::yield_now(),
            outcome => return outcome,
        }
    }
}
