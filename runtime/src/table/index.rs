//! The hash index that finds a line, node or variable by name.
//!
//! It is open addressing with linear probing. A slot is 0 if empty. Otherwise its low bits are the
//! record's index plus one, and the bits above those come from the hash, which spares most
//! comparisons with the wrong key.

#![allow(missing_docs, reason = "public only for the compiler")]

use xxhash_rust::xxh3::xxh3_64;
use zerocopy::little_endian::U32;

#[inline]
pub fn hash_key(key: &str) -> u64 {
    xxh3_64(key.as_bytes())
}

/// The slots for records whose keys have these hashes.
pub fn build_index(hashes: &[u64]) -> Vec<U32> {
    let mask = index_mask(hashes.len());
    let mut slots = vec![U32::ZERO; hashes.len() * 2];
    for (entry, &hash) in (1u32..).zip(hashes) {
        let home = home(hash, slots.len());
        let (before, from_home) = slots.split_at_mut(home);
        if let Some(slot) = from_home.iter_mut().chain(before).find(|slot| slot.get() == 0) {
            slot.set(hash as u32 & !mask | entry);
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
    mask: u32,
}

impl<'a, R> Indexed<'a, R> {
    pub fn new(records: &'a [R], slots: &'a [U32]) -> Self {
        Self { records, slots, mask: index_mask(records.len()) }
    }

    /// The record named `key`, which `is_named` confirms.
    #[inline]
    pub fn find(&self, key: &str, is_named: impl Fn(&R) -> bool) -> Option<(u32, &'a R)> {
        let hash = hash_key(key);
        let mut position = home(hash, self.slots.len());
        // Counted, because a damaged index may have no empty slot.
        for _ in 0..self.slots.len() {
            let slot = self.slots.get(position)?.get();
            if (slot ^ hash as u32) & !self.mask == 0 {
                let index = (slot & self.mask).checked_sub(1)?;
                let record = self.records.get(index as usize)?;
                if is_named(record) {
                    return Some((index, record));
                }
            } else if slot == 0 {
                return None;
            }
            position = if position + 1 == self.slots.len() { 0 } else { position + 1 };
        }
        None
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
            let index = Indexed::new(&keys, &slots);
            let find = |key: &str| index.find(key, |it| it == key).map(|(at, _)| at as usize);
            assert!(keys.iter().enumerate().all(|(at, key)| find(key) == Some(at)));
            assert_eq!(find("line:absent"), None);
        }
    }
}
