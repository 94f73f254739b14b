//! The hash index that finds a line, node or variable by name.
//!
//! It is open addressing with linear probing. A slot is 0 if empty. Otherwise its low bits are the
//! record's index plus one, and the bits above those come from the hash, which spares most
//! comparisons with the wrong key.

#![allow(missing_docs, reason = "public only for the compiler")]

use xxhash_rust::xxh3::xxh3_64;
use zerocopy::little_endian::U32;

use super::strings::Strings;
use crate::span::Span;

#[inline]
pub fn hash_key(key: &str) -> u64 {
    xxh3_64(key.as_bytes())
}

/// The slots for records whose keys have these hashes.
pub fn build_index(hashes: &[u64]) -> Vec<U32> {
    let mask = index_mask(hashes.len());
    let count = hashes.len() * 2;
    let mut slots = vec![U32::ZERO; count];
    let home_of =
        |slot: u32| hashes.get((slot & mask) as usize - 1).map_or(0, |&it| home(it, count));
    for (entry, &hash) in (1u32..).zip(hashes) {
        let (mut carried, mut at) = (hash as u32 & !mask | entry, home(hash, count));
        while let Some(slot) = slots.get_mut(at) {
            if slot.get() == 0 {
                slot.set(carried);
                break;
            }
            // The key that is further from its home stays, which keeps all of them near.
            let distance = |slot| (at + count - home_of(slot)) % count;
            if distance(carried) > distance(slot.get()) {
                carried = std::mem::replace(slot, carried.into()).get();
            }
            at = (at + 1) % count;
        }
    }
    slots
}

#[inline]
fn home(hash: u64, slots: usize) -> usize {
    (((hash >> 32) * slots as u64) >> 32) as usize
}

fn index_mask(records: usize) -> u32 {
    u32::MAX.checked_shr((records as u32).leading_zeros()).unwrap_or(0)
}

/// Records, and the index over their names.
pub(super) struct Indexed<'a, R> {
    pub records: &'a [R],
    slots: &'a [U32],
    /// The bits of a slot that come from the hash.
    hash_mask: u32,
}

impl<'a, R> Indexed<'a, R> {
    pub fn new(records: &'a [R], slots: &'a [U32]) -> Self {
        Self { records, slots, hash_mask: !index_mask(records.len()) }
    }

    /// The record whose `name`, among `strings`, is `key`.
    #[inline(always)]
    pub fn find(
        &self,
        key: &str,
        strings: &Strings<'_>,
        name: impl Fn(&R) -> Span,
    ) -> Option<(u32, &'a R)> {
        let hash = hash_key(key);
        let home = home(hash, self.slots.len());
        let high_bits = hash as u32 & self.hash_mask;
        // A quarter of keys are not in their home slot, and which cannot be predicted. So the
        // likeliest of the first few is picked without a branch.
        if let Some(near) = self.slots.get(home..home + 4) {
            let entry = near.iter().fold(u32::MAX, |least, slot| least.min(slot.get() ^ high_bits));
            if let Some((index, record)) = self.record(entry)
                && strings.equals(name(record), key)
            {
                return Some((index, record));
            }
        }
        self.probe(home, high_bits, move |record| strings.equals(name(record), key))
    }

    /// `entry` is a slot less the hash's bits. If those differed, it is past every record.
    #[inline(always)]
    fn record(&self, entry: u32) -> Option<(u32, &'a R)> {
        let index = entry.wrapping_sub(1);
        Some((index, self.records.get(index as usize)?))
    }

    #[cold]
    fn probe(
        &self,
        home: usize,
        high_bits: u32,
        is_named: impl Fn(&R) -> bool,
    ) -> Option<(u32, &'a R)> {
        let (before, from_home) = self.slots.split_at_checked(home)?;
        let slots = from_home.iter().chain(before).map(|slot| slot.get());
        let mut found =
            slots.take_while(|&slot| slot != 0).filter_map(|slot| self.record(slot ^ high_bits));
        found.find(|(_, record)| is_named(record))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hash_is_xxh3_with_no_seed() {
        assert_eq!(hash_key(""), 0x2D06_8005_38D3_94C2);
    }

    #[test]
    fn finds_every_key_and_no_other_at_each_size() {
        for count in (0..70).chain([255, 256, 1000]) {
            let keys: Vec<String> = (0..count).map(|n| format!("line:{n}")).collect();
            let slots = build_index(&keys.iter().map(|key| hash_key(key)).collect::<Vec<_>>());
            let mut pool = String::new();
            let spans: Vec<_> = keys.iter().map(|key| Span::append(&mut pool, key)).collect();
            let (index, strings) = (Indexed::new(&spans, &slots), Strings::new(pool.as_bytes()));
            let find = |key: &str| index.find(key, &strings, |it| *it).map(|(at, _)| at as usize);
            assert!(keys.iter().enumerate().all(|(at, key)| find(key) == Some(at)));
            assert_eq!(find("line:absent"), None);
        }
    }
}
